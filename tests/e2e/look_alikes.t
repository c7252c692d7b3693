# Faults that resemble each other stay apart, and what was not tested does not pass.
use strict;
use warnings;
use Panewalk;
use Test::More;

my $app = app 'look_alikes';
sub rip { my $faults = shift; return panewalk 'run', '--criterion', 'rip', '--jobs', 1, '--env', "FAULTS=$faults", @_, '--', $app }
sub play { my $faults = shift; return panewalk 'play', '--jobs', 1, '--env', "FAULTS=$faults", @_, '--', $app }
spew "$_.steps", qq(click button "$_"\n) for qw(Alpha Beta Save Print);

is_deeply [ map { $_->{message} } @{ play('sp', 'Save.steps', 'Print.steps')->{findings} } ],
    [ 'SIGABRT in on_save', 'SIGABRT in on_print' ], 'two callers of one fatal helper are two faults';

is scalar @{ play('ab', 'Alpha.steps', 'Beta.steps')->{findings} }, 2, 'so are two lines of one function';
panewalk 'accept', 'panewalk-out';
is play('ab', '--known', 'panewalk.known', 'Beta.steps', 'Alpha.steps')->{status}, 0, 'both are known in either order';

mkdir 'marker';
my $run = rip 'r', '--writable', 'marker', '--deny', 'button "Erase"';
is_deeply [ map { $_->{message} } @{ $run->{findings} } ], ['SIGSEGV in on_enter'], 'a crash at Return is found';
ok !-e 'marker/erased', 'and its shrinking does not press the denied button that has the focus';
rename 'panewalk-out', 'first';
is panewalk('run', '--retest', 'first', '--', $app)->{status}, 1, '--retest gives a repro its options';

like play('x', 'Alpha.steps')->{out}, qr/ended with status 3 after click button "Alpha"/, 'a failing exit is noted';

spew 'skip.steps', "option skip-rule raw_markup\nclick button \"Beta\"\n";
like play('', 'skip.steps')->{out}, qr/^ok \d+ - rule raw_markup # SKIP left out/m, 'a rule that a script skips is named';
spew 'empty.steps', '';
is play('', 'empty.steps')->{status}, 2, 'an empty script is no pass';

done_testing;
