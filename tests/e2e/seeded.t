# The benchmark's ground truth: each seeded fault is what `seeded --list` says, and only there when armed.
use strict;
use warnings;
use Test::More;
use Panewalk;

my @faults = map { [split /\t/] } split /\n/, command(app('seeded'), '--list')->{out};
my @repros = map { "$SOURCE/tests/apps/seeded/$_->[0].steps" } @faults;
is_deeply [sort @repros], [sort glob "'$SOURCE/tests/apps/seeded/*.steps'"], 'each fault has a repro';

my $beside = start $PANEWALK, 'play', '--out', 'unarmed', @repros, '--', app('seeded');

for my $i (0 .. $#faults) {
    my ($name, $kind, $function, $steps) = @{ $faults[$i] };
    subtest $name => sub {
        is scalar(() = slurp($repros[$i]) =~ /^[a-z]/mg), $steps, 'the listed length';
        my $run = panewalk 'play', $repros[$i], '--', app('seeded'), $name;
        is_deeply [map { $_->{kind} } @{ $run->{findings} }], [$kind], "one $kind" or diag @$run{qw(out err)};
        like $run->{findings}[0]{message}, qr/\b$function\b/, "in $function";
    };
}

my $unarmed = finish $beside;
is $unarmed->{status}, 0, 'unarmed, every repro passes' or diag @$unarmed{qw(out err)};
is_deeply read_json('unarmed/results.json')->{findings}, [], 'with no finding';

done_testing;
