# The oracles for Java, and that the agent harms no JVM that inherits it.
use strict;
use warnings;
use Panewalk;
use Test::More;

my $app = app 'troubles_swing';

sub play {
    my ($steps, @options) = @_;
    spew 'test.steps', $steps;
    return panewalk 'play', '--jobs', 1, @options, 'test.steps', '--', $app;
}

sub messages { return [ sort map { "$_->{kind} $_->{status} $_->{message}" =~ s/:\d+\)/)/r } @{ $_[0]{findings} } ] }

my $run = play <<'END', '--env', 'JAVA_TOOL_OPTIONS=-Dusers.option=kept', '--memory', '300M';
expect label "home true"
expect label "option kept"
expect label "ASM false"
click button "Survive"
expect label "survived"
click button "Child"
expect label "child threads 0"
END
is_deeply [ $run->{status}, @{ messages $run } ], [0],
    'a JVM has its HOME, its own options and no ASM, survives its faults and starts a child that fails, all in 300 MiB'
    or diag $run->{out}, $run->{err};

$run = play qq(click button "Wrap"\nclick button "Recurse"\nclick button "Hoard"\n), '--memory', '300M';
is_deeply messages($run), [
    'exception confirmed NumberFormatException in Troubles.parse (Troubles.java): For input string: "seven"',
    'exception confirmed OutOfMemoryError in Troubles.hoard (Troubles.java): Java heap space',
    'exception confirmed StackOverflowError in Troubles.climb (Troubles.java): no message',
    ],
    "an exception is named by its cause and the program's innermost method, in spite of a handler";
my ($wrapped) = grep { $_->{message} =~ /seven/ } @{ $run->{findings} };
like slurp("panewalk-out/findings/$wrapped->{id}/backtrace"), qr/CompletionException.*Caused by: .*parseInt/s,
    'and has its whole stack';

$run = panewalk 'play', '--jobs', 1, 'test.steps', '--', $app, 'doomed';
is_deeply [ $run->{status}, @{ messages $run } ],
    [ 1, 'exception confirmed NumberFormatException in Troubles.parse (Troubles.java): For input string: "seven"' ],
    'so is one that ends main() before AWT starts';

$run = play qq(click button "Fault"\n);
like "@{ messages $run }", qr/\Acrash confirmed SIGSEGV\b[^\n]*\z/, 'a fault that the JVM dies of is a crash';

$run = panewalk 'inspect', '--', $app, 'splash';
like $run->{out}, qr/\Awindow "Troubles"(?!.*Loading)/s, 'the first state is the one after a splash screen';

spew 'splash.gif', pack 'H*', '47494638396101000100800000000000ffffff2c00000000010001000002024401003b';
$run = panewalk 'inspect', '--env', 'JDK_JAVA_OPTIONS=-splash:splash.gif', '--', $app, 'slowly';
like $run->{out}, qr/\Awindow "Troubles"/, "and after the launcher's";

for my $case ([ '1.8', qr/needs Java 17 or later/ ], [ 99, qr/cannot read the classes of Java 99/ ]) {
    my ($version, $reason) = @$case;
    $run = panewalk 'inspect', '--env', 'JAVA_TOOL_OPTIONS=-javaagent:' . app('swing.jar') . "=$version", '--', $app;
    like $run->{err}, qr/shows a window.*the probe is off, since it $reason/s, "Java $version runs with no probe, and the run says why";
}

# A shell stands in for the launcher of a runtime that has no libinstrument.so.
spew $_, $_ =~ /so$/ ? '' : slurp '/bin/sh' for qw(runtime/bin/java runtime/lib/libjava.so);
chmod 0755, 'runtime/bin/java';
$run = panewalk 'inspect', '--', 'runtime/bin/java', '-c', 'echo "options: $JAVA_TOOL_OPTIONS"';
like $run->{err}, qr/options: (?!.*javaagent).*user\.home/, 'a runtime that cannot load agents is given none';

{
    local $ENV{PANEWALK_PROBE} = 'off';
    $run = panewalk 'inspect', '--', 'sh', '-c', 'echo "options: $JAVA_TOOL_OPTIONS"';
    like $run->{err}, qr/options: (?!.*javaagent).*user\.home/, 'PANEWALK_PROBE=off leaves the agent out';
}

done_testing;
