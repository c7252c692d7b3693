# The options for living with panewalk in CI.
use strict;
use warnings;
use JSON::PP;
use Panewalk;
use Test::More;

my @rip = ('run', '--criterion', 'rip', '--jobs', 1);
sub statuses { return [ $_[0]{status}, sort map { $_->{status} } @{ $_[0]{findings} } ] }

sub steps_of {
    my @entries = map { decode_json $_ } split /\n/, slurp 'panewalk-out/journal.jsonl';
    return [ map { $_->{step} } grep { $_->{type} eq 'step' && $_->{event} } @entries ];
}

my $crash = app 'caught_segv';
is_deeply statuses(panewalk @rip, '--', $crash), [ 1, 'confirmed' ], 'a crash fails the run';
rename 'panewalk-out', 'first';
is panewalk('accept', 'first')->{status}, 0, 'it is accepted';
is_deeply statuses(panewalk @rip, '--known', 'panewalk.known', '--', $crash), [ 0, 'known' ], 'and is then known';

is_deeply statuses(panewalk 'run', '--retest', 'first', '--', $crash), [ 1, 'confirmed' ], '--retest finds it again';
is_deeply steps_of(), [ 'click menu "Edit"', 'click menuitem "Search"' ], 'by its repro alone';
is_deeply statuses(panewalk 'run', '--retest', 'first', '--against', $crash, '--', $crash), [ 0, 'known' ],
    'it is known if the older build has it';
is_deeply statuses(panewalk 'run', '--retest', 'first', '--against', app('clean'), '--', $crash),
    [ 1, 'confirmed' ], 'and new if not';

is panewalk('run', '--retest', 'first', '--', app 'clean')->{status}, 99, 'a retest that can play nothing is no pass';
is panewalk('run', '--against', './absent', '--', $crash)->{status}, 2, 'an older build that is missing is refused';

my $run = panewalk @rip, '--deny', 'menuitem "Search"', '--deny', 'button "Absent"', '--', $crash;
is_deeply statuses($run), [0], 'a denied item is left alone';
like $run->{out}, qr/--deny button "Absent" # SKIP it never matched/, 'a denial that never matches is reported';

spew 'open.steps', qq{click menu "Tools"\nclick menuitem "Backups…"\n};
my @setup = ('run', '--events', 1, '--setup', 'open.steps');
$run = panewalk @setup, '--', app 'cropped_label';
is_deeply [ map { $_->{steps} } @{ $run->{findings} } ], [0], '--setup comes before the first state';
is panewalk(@setup, '--skip-rule', 'cropped_text:dialog "Backups"', '--', app 'cropped_label')->{status}, 0,
    'a rule can be skipped in one place';
is panewalk(@setup, '--skip-rule', 'cropped_text:menubar', '--', app 'cropped_label')->{status}, 1, 'and no other';

my @runs = map { panewalk 'run', '--events', 120, '--seed', $_, '--', app 'clean'; steps_of() } 4, 4, 5;
is scalar @{ $runs[0] }, 120, '--events bounds the work';
is_deeply $runs[1], $runs[0], 'one seed gives the same steps';
isnt "@{ $runs[2] }", "@{ $runs[0] }", 'and another gives others';

$run = panewalk 'run', '--events', 5, '--model', 'first/model.json', '--', $crash;
is $run->{results}{coverage}{menus}{total}, read_json('first/results.json')->{coverage}{menus}{total},
    '--model knows the menus before they are opened';
spew 'cut.json', substr slurp('first/model.json'), 0, 900;
$run = panewalk 'run', '--model', 'cut.json', '--', $crash;
is $run->{status}, 2, 'a damaged model is refused';
like $run->{err}, qr/cut\.json:\d+:\d+/, 'with its line';

done_testing;
