# The examples under examples/case-studies, as a user runs them. Each fails with its defect and passes without it.
use strict;
use warnings;
use Panewalk;
use Test::More;

my $cases     = "$SOURCE/examples/case-studies";
my $has_jedit = grep { -x "$_/jedit" } split /:/, $ENV{PATH};
my @repaired  = ('--env',  'REPAIRED=yes');
my @unspoilt  = ('--home', "$cases/jedit-home");

# The folder, its object, the library's rule that finds the defect too, and the options that take the defect away.
# gallery.t shows that RightJustified holds in an editor that is right.
for my $case (
    [ 'track-order',       'TracksInOrder',            'unsorted_numbers', @repaired ],
    [ 'cropped-label',     'WholeCookieLabel',         'elided_label',     @repaired ],
    [ 'missing-hot-key',   'MarkersHotKey',            'missing_mnemonic', @unspoilt ],
    [ 'missing-separator', 'SeparatorUnderProperties', undef,              @unspoilt ],
    [ 'right-to-left',     'RightJustified',           'rtl_alignment' ],
    )
{
    my ($name, $object, $rule, @cure) = @$case;
    subtest $name => sub {
        plan skip_all => 'jedit is not installed' if !$has_jedit && slurp("$cases/$name/panewalk.ini") =~ /= jedit/;
        my @play = ('play', '--config', "$cases/$name/panewalk.ini", '--jobs', 1, "$cases/$name/case.steps");
        my $run  = panewalk @play;
        my %found = map { ($_->{rule} // $_->{kind}) => $_ } @{ $run->{findings} };
        is $run->{status}, 1, 'it fails with the defect' or diag $run->{out}, $run->{err};
        is_deeply [ grep { $found{$_}{severity} eq 'error' } keys %found ], [$object], "for want of $object alone";
        ok $found{$rule}, "$rule finds it too" if $rule;
        return if !@cure;
        $run = panewalk @play, @cure;
        is $run->{status}, 0, 'it passes without it' or diag $run->{out}, $run->{err};
        like $run->{out}, qr/^ok \d+ - weave .*$object.*\n# held/m, 'and the object was checked';
        ok !grep({ $_->{rule} eq $rule } @{ $run->{findings} }), "$rule is silent" if $rule;
    };
}

done_testing;
