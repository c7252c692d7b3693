# One run visits every window in each setting, and each finding names the setting that shows it.
use strict;
use warnings;
use Panewalk;
use Test::More;

sub rip { return panewalk qw(run --criterion rip --jobs 1), @_, '--', app 'matrix' }

# "SETTING: RULE FIRST-QUOTED-WORD" for each finding.
sub found {
    return [ sort map { "$_->{setting}: $_->{rule} " . ($_->{message} =~ /"(\w+)/)[0] } @{ $_[0]{findings} } ];
}

my $run = rip map { ('--locale', $_) } qw(C.UTF-8 de_DE pseudo pseudo-rtl);
is_deeply found($run),
    [ 'de_DE: cropped_text Donnerstag', 'pseudo-rtl: overlapping_text Daily', 'pseudo: cropped_text Keep' ],
    'each locale shows its own defect, and English none' or diag $run->{out}, $run->{err};
is $run->{status}, 1, 'they fail the run';
like $run->{out}, qr/^\s*setting: "pseudo-rtl"$/m, 'the TAP stream names the setting';

my ($german) = grep { $_->{setting} eq 'de_DE' } @{ $run->{findings} };
command $PANEWALK, 'play', '--out', 'played', "panewalk-out/$german->{repro}";
is_deeply [ map { $_->{id} } @{ read_json('played/results.json')->{findings} } ], [ $german->{id} ],
    'a repro brings its setting along';

$run = rip qw(--font-size 10 --font-size 16 --screen 1280x1024 --screen 640x480);
is_deeply found($run), [
    'font size 10, screen 640x480: window_too_large Backups',
    'font size 16: cropped_text Keep',
    'font size 16: cropped_text Thursday',
], 'sizes are combined, and a defect of two settings is one finding' or diag $run->{out};

$run = rip qw(--locale C.UTF-8 --locale de_DR);
is $run->{status}, 2, 'an unknown locale is refused';
like $run->{err}, qr/no locale "de_DR".*de_DE/, 'by name';
is $run->{results} ? $run->{results}{stats}{launches} : 0, 0, 'before any other setting is walked';

done_testing;
