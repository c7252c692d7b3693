# Swing's own kinds of widget and of drawing, its looks, and the program's surroundings.
use strict;
use warnings;
use JSON::PP;
use List::Util 'first';
use Panewalk;
use Test::More;

my $here  = "$SOURCE/tests/e2e/swing";
my @specs = map { ('--spec', $_) } "$here/gallery.spec", "$SOURCE/examples/case-studies/right-to-left/case.spec";
my $nimbus = 'JAVA_TOOL_OPTIONS=-Dswing.defaultlaf=javax.swing.plaf.nimbus.NimbusLookAndFeel';

sub play {
    my ($name, @options) = @_;
    my $run = panewalk 'play', '--jobs', 1, @specs, @options, "$here/gallery.steps", '--', app 'gallery_swing';
    is_deeply [ $run->{status}, map { $_->{message} } @{ $run->{findings} } ], [0], "every step works $name"
        or diag $run->{out}, $run->{err};
}

sub inspect {
    my $run = panewalk 'inspect', '--json', @_, '--', app 'gallery_swing';
    return $run->{status} == 0 ? decode_json $run->{out} : BAIL_OUT $run->{err};
}

sub widget { my ($state, $name) = @_; return first { ($_->{name} // '') eq $name } @{ $state->{widgets} } }

play 'with the default look';
play 'with Nimbus', '--env', $nimbus;

my $plain = inspect '--step', 'click tab "Controls"', '--step', 'click button "Work"';
ok widget($plain, 'worked'), 'the result of a SwingWorker is in the next state';

my $height = widget($plain, 'worked')->{box}[3];
for my $look ([ 'the default look' ], [ 'Nimbus', '--env', $nimbus ]) {
    my ($name, @options) = @$look;
    cmp_ok widget(inspect('--font-size', 20, @options), 'Ready')->{box}[3], '>', $height + 10, "--font-size works with $name";
}

my $long = inspect '--locale', 'pseudo';
ok scalar(grep { ($_->{string} // '') =~ /^Secret \x{1a5}/ } @{ $long->{shapes} }), 'pseudo lengthens a caption';

my $mirrored = inspect '--locale', 'pseudo-rtl';
cmp_ok widget($mirrored, 'Texts')->{box}[0], '>', widget($mirrored, 'Rows')->{box}[0], 'pseudo-rtl mirrors the layout';

done_testing;
