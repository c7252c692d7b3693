# What the rules make of Qt windows that no layout keeps whole. $TOOLKIT is qt5 or qt6.
use strict;
use warnings;
use Panewalk;
use Test::More;

my ($major) = ($ENV{TOOLKIT} // 'qt6') =~ /(\d)/;
plan skip_all => "PyQt$major is not installed" if command('/usr/bin/python3', '-c', "import PyQt$major.QtWidgets")->{status};

sub on {
    my ($scene, $verb, @options) = @_;
    return panewalk $verb, '--jobs', 1, '--require', 'probe', @options, '--', '/usr/bin/python3',
        "$SOURCE/tests/apps/qt/placed.py", "PyQt$major", $scene;
}
sub is_clean { my ($run, $name) = @_; return is_deeply [ $run->{status}, map { $_->{message} } @{ $run->{findings} } ], [0], $name }

spew 'look.steps', "key shift\n";
my @found = sort map { "$_->{rule}: $_->{message}" } @{ on('faulty', 'play', 'look.steps')->{findings} };
is scalar @found, 3, 'each fault is one finding' or diag explain \@found;
like $found[0], qr/^cropped_text: label "Customer reference";/,    'a label that ends before its field';
like $found[1], qr/^cropped_text: text "secondword thirdword" in/, 'a line that Qt leaves out';
like $found[2], qr/^elided_label: text "A caption of some length"/, 'a text that QFontMetricsF has elided';

spew 'combo.spec', "import 'combo_box';\nrule found { exists ComboBox c: c.choice == 'Choice'; }\n";
is_clean on('sound', 'play', '--spec', 'combo.spec', 'look.steps'),
    'a combo box has its arrow, and neither a button of dots nor a long message is cut';

spew 'squeeze.steps', "resize window 10x10\n";
is_clean on('wrapped', 'play', 'squeeze.steps'), 'a label that wraps may be squeezed, and a calendar\'s arrows need no name';

my $run = on 'sound', 'run', '--criterion', 'events', '--events', 60;
is_clean $run, 'the walk leaves room for widgets in no layout';
is_clean on('drawn', 'play', 'look.steps'), 'a window that the program draws is a canvas';

done_testing;
