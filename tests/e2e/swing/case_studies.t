# The examples under examples/case-studies. Each fails with its defect and passes without it.
use strict;
use warnings;
use Panewalk;
use Test::More;

my $cases     = "$SOURCE/examples/case-studies";
my $has_jedit = grep { -x "$_/jedit" } split /:/, $ENV{PATH};

# For each folder: its object, and the library's rule that finds the defect too.
my %cases = (
    'track-order'       => [ 'TracksInOrder',    'unsorted_numbers' ],
    'cropped-label'     => [ 'WholeCookieLabel', 'elided_label' ],
    'missing-hot-key'   => [ 'MarkersHotKey',    'missing_mnemonic' ],
    'missing-separator' => ['SeparatorUnderProperties'],
    'right-to-left'     => [ 'RightJustified', 'rtl_alignment' ],
);

sub play {
    my ($name, @arguments) = @_;
    return panewalk 'play', '--config', "$cases/$name/panewalk.ini", '--jobs', 1, @arguments;
}

sub fails {
    my ($name,   $run)  = @_;
    my ($object, $rule) = @{ $cases{$name} };
    my %found = map { ($_->{rule} // $_->{kind}) => $_->{severity} } @{ $run->{findings} };
    is_deeply [ $run->{status}, grep { $found{$_} eq 'error' } keys %found ], [ 1, $object ],
        "$name fails for want of $object alone" or diag $run->{out}, $run->{err};
    ok $found{$rule}, "$rule finds it too" if $rule;
}

sub holds {
    my ($name,   $run)  = @_;
    my ($object, $rule) = @{ $cases{$name} };
    like $run->{out}, qr/^ok \d+ - weave .*$object.*\n# held/m, "$object holds without the defect";
    ok !grep({ $_->{rule} eq $rule } @{ $run->{findings} }), "$rule is silent" if $rule;
}

# A failure is launched again to confirm it, so there the compiled class stands in for the source.
for my $case ([ 'track-order', 'Jukebox' ], [ 'cropped-label', 'RequestForm' ]) {
    my ($name, $class) = @$case;
    fails $name, play $name, "$cases/$name/case.steps", '--', 'java', '-cp', app('swing.jar'), $class;
    my $run = play $name, "$cases/$name/case.steps", '--env', 'REPAIRED=yes';
    is $run->{status}, 0, "$name passes once repaired" or diag $run->{out}, $run->{err};
    holds $name, $run;
}

SKIP: {
    skip 'jedit is not installed', 1 if !$has_jedit;
    my @injected = ('missing-hot-key', 'missing-separator');
    fails $_, play $_, "$cases/$_/case.steps" for @injected;

    # jEdit is slow to start, so one run with neither injected defect serves three cases. gallery.t shows that
    # RightJustified holds in an editor that is right.
    my @all = ('right-to-left', @injected);
    spew 'all.steps', join '', map { slurp "$cases/$_/case.steps" } @all;
    my $run = play 'right-to-left', 'all.steps', map { ('--spec', "$cases/$_/case.spec", '--weave', "$cases/$_/case.weave") } @all;
    fails 'right-to-left', $run;
    holds $_, $run for @injected;
}

done_testing;
