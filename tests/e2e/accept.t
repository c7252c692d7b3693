# panewalk accept, on the journal of a golden run.
use strict;
use warnings;
use Panewalk;
use Test::More;

my $run = "$SOURCE/tests/golden/reports/findings";
sub ids { return [ slurp($_[0]) =~ /^([0-9a-f]{8})\b/mg ] }

is panewalk('accept', $run, '3FA9C1D2')->{status}, 0, 'one finding is accepted';
like slurp('panewalk.known'), qr/^version 1\n3fa9c1d2  # crash: SIGSEGV in on_search\n\z/m,
    'into panewalk.known, with its message';

spew 'lists/ours', "version 1\r\n# bug 12\r\n3fa9c1d2 # my words\r\n99999999\r\n";
symlink 'lists/ours', 'link' or die "link: $!";
like panewalk('accept', '--known', 'link', $run)->{out}, qr/^Added 7 findings to link, which now lists 9/,
    'with no id, all are accepted';
is_deeply ids('lists/ours'), [ qw(0c0ffee0 3fa9c1d2 99999999), map("aaaa000$_", 0 .. 4), 'c1c1c1c1' ],
    'sorted, through the link, and without the withdrawn one';
like slurp('link'), qr/^# bug 12\n3fa9c1d2  # my words$/m, 'comments stay';

my $before = slurp 'link';
like panewalk('accept', '--known', 'link', $run)->{out}, qr/^Added 0 findings/, 'a second time adds nothing';
is slurp('link'), $before, 'and changes nothing';

sub refused {
    my ($name, $message, @words) = @_;
    my $known  = slurp 'panewalk.known';
    my $result = panewalk 'accept', @words;
    is $result->{status}, 2, "$name: status";
    like $result->{err}, $message, "$name: message";
    is slurp('panewalk.known'), $known, "$name: the file is as it was";
}

refused 'no run', qr/RUN_DIR|run directory/;
refused 'not a run',     qr{lists/journal\.jsonl},            'lists';
refused 'a mistyped id', qr/did you mean 0c0ffee0/,           $run, 'c1c1c1c1', '0c0ffee1';
refused 'no such folder', qr{cannot write missing/list}, '--known', 'missing/list', $run;
spew 'panewalk.known', "version 1\n3fa9c1d2\nnonsense\n";
refused 'a damaged file', qr/panewalk\.known:3:1: expected/, $run;

done_testing;
