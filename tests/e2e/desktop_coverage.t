# --coverage, from the command line to the lcov file.
use strict;
use warnings;
use Panewalk;
use Test::More;

my $counted = app 'process_endings_counted';
plan skip_all => 'it needs a program built by GCC' unless -x $counted;

# The counted program waits beside the one with windows, and is killed with it.
my $run = panewalk 'run', '--coverage', '--events', 2, '--', 'sh', '-c',
    '"$0" wait | { read word; exec "$1"; }', $counted, app('clean');
is $run->{status}, 0, 'the run passes' or diag $run->{err};
like $run->{out}, qr/\d+ of \d+ lines .* branches .* functions/, 'it states the totals';
my $lcov = slurp 'panewalk-out/coverage.info';
like $lcov, qr{^SF:/.*/process_endings\.c$}m,  'the file names the source';
like $lcov, qr/^FNDA:[1-9]\d*,wait_for_ever$/m, 'a killed launch counts';
like $lcov, qr/^FNDA:0,give_up$/m,              'what did not run is listed';

$run = panewalk 'run', '--coverage', '--events', 1, '--', app('clean');
is $run->{status}, 99, 'a build without counters is no pass';
like $run->{err}, qr/gcc --coverage/, 'the message says how to build';

done_testing;
