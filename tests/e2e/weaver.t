# --weave in C and C++: what is seen before and after a function, and that the program goes on unharmed.
use strict;
use warnings;
use Panewalk;
use Test::More;

spew 'status.spec', join '', map { "$_ = { variables { text t; } constraints { t.string == '$_'; } }\n" } qw(Old New);

# Clicks each button, and expects the status that follows its colon, or "New".
sub weave {
    my ($app, $script, @buttons) = @_;
    spew 'test.weave', $script;
    spew 'test.steps', join '', map {
        my ($button, $status) = split /:/;
        qq(click button "$button"\nexpect label ") . ($status // 'New') . qq("\n)
    } @buttons;
    return panewalk 'play', '--spec', 'status.spec', '--weave', 'test.weave', 'test.steps', '--', -x $app ? $app : app $app;
}

# What became of each woven check.
sub tally {
    my ($run) = @_;
    return { $run->{out} =~ /^ok \d+ - weave [^:]*: (.*?)(?: # SKIP |\n# )(.*)$/mg };
}

sub messages { return [ map { "$_->{status} $_->{message}" } @{ $_[0]{findings} } ] }

my $both = "title names\nbefore rename_status()\nguicop Old\n\ntitle more\nafter rename_status\nguicop New\n";
my $run  = weave 'woven', "${both}when on_crash\nguicop Old\nafter build_window\nguicop Old\n", 'Rename:Later';
is $run->{status}, 0, 'a woven program works as before' or diag $run->{out}, $run->{err};
is_deeply tally($run), {
    'Old before rename_status' => 'held at 1 call',
    'New after rename_status'  => 'held at 1 call',
    'Old after build_window'   => 'held at 1 call',
    'Old when on_crash'        => 'the function was never reached',
    },
    'the old text is seen before a function, and the new one after it';

$run = weave 'woven', "around rename_status\nguicop New\nguicop Old\n", 'Rename:Later';
is $run->{status}, 1, 'an object that is not there fails';
like join("\n", @{ messages $run }), qr/\Aconfirmed before rename_status: no New .*"Old"\nconfirmed after rename_status: no Old [^\n]*\z/,
    'on the side where it is missing';
my $repro = "panewalk-out/$run->{findings}[0]{repro}";
like slurp($repro =~ s/repro.steps/state.json/r), qr/"Old"/, 'the finding has the state at the function';
is panewalk('play', $repro)->{status}, 1, 'and its repro fails again';

$run = weave 'woven_optimised', "before rename_status\nguicop Old\nafter descend\nguicop New\n",
    qw(Rename:Later Recurse);
like join(';', values %{ tally $run }), qr/^held at \d calls?;held at \d calls?$/, 'inlined functions are woven too';

$run = weave 'woven', <<'END', qw(Recurse Reset:Old Millions Reset:Old Threads Reset:Old Fork Reset:Old Plug-in Reset:Old Plug-in);
before descend
before twice
around split
before woven_plugin.so:plugin_run
guicop Old
immediately after descend
after fibonacci
after woven_plugin.so:plugin_run
guicop New
END
is $run->{status}, 0, 'it survives recursion, threads, a fork and a plug-in' or diag $run->{out}, $run->{err};
my $tally = tally $run;
like delete $tally->{'New after fibonacci'}, qr/could not be checked$/, 'millions of calls are no hang, and not all are claimed';
is_deeply $tally, {
    'Old before descend'                 => 'held at 5 calls',
    'New immediately after descend'      => 'held at 5 calls',
    'Old before twice'                   => 'held at 21 calls; others could not be checked',
    'Old before split'                   => 'held at 1 call',
    'Old after split'                    => 'held at 1 call',
    'Old before woven_plugin.so:plugin_run' => 'held at 2 calls',
    'New after woven_plugin.so:plugin_run'  => 'held at 2 calls',
    },
    'and sees each call once';

$run = weave 'woven', "before twice\nguicop Old\nafter on_defer\nimmediately after on_defer\nguicop New\n",
    qw(Join Reset:Old Lock Reset:Old Defer);
is_deeply tally($run),
    { 'Old before twice' => 'no call of it could be checked', 'New after on_defer' => 'held at 2 calls' },
    'a thread that the toolkit waits for is no deadlock, and deferred work counts, in the replay too';
like join("\n", @{ messages $run }), qr/\Aconfirmed immediately after on_defer: [^\n]*\z/, 'unless it must be there at once';

chmod 0755, spew 'wrapper', "#!/bin/bash\ntrue\nexec '" . app('woven') . "'\n";
is_deeply tally(weave './wrapper', "after execute_command\nguicop New\n", 'Reset:Old'),
    { 'New after execute_command' => 'the end of the function was never reached' }, "a wrapper's functions are not the program's";

$run = weave 'woven', "around on_crash\nguicop Old\n", 'Crash';
is_deeply messages($run), ['confirmed SIGSEGV in on_crash'], 'a crash in a woven function is a crash';

$run = weave 'woven', "\nbefore rename_staus\nguicop Old\n", 'Reset:Old';
is $run->{status}, 2, 'a function that does not exist is an error';
like $run->{err}, qr/test.weave:2: .*no function rename_staus; the nearest is rename_status/, 'that names the nearest';

SKIP: {
    skip 'there is no C++ compiler', 3 unless -x app 'woven_cpp';
    $run = weave 'woven_cpp', <<'END', qw(Refuse:Old Set:8 Reset:Old Make Reset:Old Show);
before void notes::Status::set(const std::string &text)
before Status::Status
before show
guicop Old
immediately after Status::set(std::string)
immediately after notes::Status::Status()
immediately after notes::show
guicop New
END
    is $run->{status}, 0, 'C++ names are written as in the source' or diag $run->{out}, $run->{err};
    is_deeply [ sort values %{ tally $run } ], 
        [ ('held at 1 call') x 4, 'held at 1 call; others could not be checked', 'held at 3 calls' ],
        'an overload is woven alone, and a call that throws has no end';
    like weave('woven_cpp', "after Status::sett\nguicop New\n", 'Reset:Old')->{err}, qr/nearest is notes::Status::set\(/,
        'and so are they suggested';
}

done_testing;
