# --weave in Java: what is seen before and after a method, and that the program goes on unharmed.
use strict;
use warnings;
use Panewalk;
use Test::More;

spew 'status.spec', join '',
    map { ucfirst . " = { variables { text t; } constraints { t.string == '$_'; } }\n" } qw(old new);

sub weave {
    my ($script, @buttons) = @_;
    spew 'test.weave', $script;
    spew 'test.steps', join '', map { qq(click button "$_"\nexpect label "old"\n) } @buttons;
    return panewalk 'play', '--spec', 'status.spec', '--weave', 'test.weave', 'test.steps', '--', app 'woven_swing';
}

my $run = weave <<'END', qw(Change Overload Construct Throw Recurse Library Thread Await Child);
before change
before Woven.overloaded(String text, int...)
before Woven.Inner.Inner(List<String>)
before recurse()
before javax.swing.JComponent.setToolTipText
before beside
before awaited
before inChild
before unused
before plugin.jar:Speller.check
guicop Old
immediately after change
immediately after Woven.overloaded(String text, int...)
immediately after Woven.Inner.Inner(List<String>)
immediately after Woven.fail
immediately after recurse()
guicop New
END
is $run->{status}, 0, 'a woven program works as before' or diag $run->{out}, $run->{err};
my %tally = $run->{out} =~ /^ok \d+ - weave [^:]*: \w+ (.*?)(?:\(.*\))?(?: # SKIP |\n# )(.*)$/mg;
for my $method (qw(change Woven.overloaded Woven.Inner.Inner)) {
    is_deeply [ @tally{ "before $method", "immediately after $method" } ], [ ('held at 1 call') x 2 ],
        "the old text is seen before $method, and the new one after it";
}
is $tally{'immediately after Woven.fail'}, 'held at 1 call', 'an exception leaves a method by its exit';
is "$tally{'before recurse'}; $tally{'immediately after recurse'}", 'held at 4 calls; held at 4 calls',
    'each level of a recursion is seen';
like $tally{'before javax.swing.JComponent.setToolTipText'}, qr/^held at 1 call/, 'a method of the JDK can be woven';
is $tally{'before beside'}, 'held at 1 call', 'a call on another thread is seen';
like $tally{'before awaited'}, qr/no call of it could be checked/, 'one that the event thread waits for is not, and ends';
like $tally{'before inChild'}, qr/no call of it could be checked/, 'nor is one in a child with no window';
like $tally{$_}, qr/never reached/, "$_ is a skip" for 'before unused', 'before plugin.jar:Speller.check';

$run = weave "before Woven.change\nguicop New\n", 'Change';
like $run->{findings}[0]{message}, qr/^before Woven.change: no New/, 'an object that is not there fails';

# Its only window is a dialog, which AWT shows in another way than a frame.
spew 'Lazy.java', <<'END';
public class Lazy {
    static class Later { static void fill() {} }
    public static void main(String[] arguments) {
        javax.swing.JOptionPane.showMessageDialog(null, "old");
        Later.fill();
    }
}
END
spew 'test.weave', "before Later.fill\nguicop Old\n";
spew 'test.steps', qq(expect label "old"\n);
$run = panewalk 'play', '--spec', 'status.spec', '--weave', 'test.weave', 'test.steps', '--', 'java', 'Lazy.java';
like $run->{out}, qr/Later\.fill # SKIP .*never reached/, 'a class that a source launcher has yet to load is not missing';

$run = weave "before Woven.chnage\nguicop New\n", 'Change';
is $run->{status}, 2, 'a method that does not exist is an error';
like $run->{err}, qr/the nearest is Woven\.change/, 'that names the nearest';

done_testing;
