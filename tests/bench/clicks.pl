#!/usr/bin/perl
# Whether clicks land: seeded clicks on the conformance program of each toolkit, in menus, submenus, a context menu,
# a drop-down list and a scrolled view. Each choice is read back, and no click is given twice.
#
#     ./dev bench clicks [TOOLKIT...]
use strict;
use warnings;
use Panewalk;

my $CLICKS = 200;

sub chooses { return (@_, sprintf 'expect label "chose %s"', $_[-1] =~ /"(.*)"/) }

my @file  = ('click menu "File"');
my @moves = (
    sub { chooses @file, 'click menuitem "New"' },
    sub { chooses @file, 'click menu "Recent"', 'click menuitem "One"' },
    sub { chooses @file, 'click menu "Recent"', 'click menuitem "Two"' },
    sub { chooses @file, 'click menu "Recent"', 'click menu "More"', 'click menuitem "Three"' },
    sub { chooses 'click menu "Tools"', 'click menuitem "Compute"' },
    sub { chooses 'click tab "Data"', 'rightclick cell "Row 2"', 'click menuitem "Mark"' },
    sub { chooses 'click tab "Data"', sprintf 'click button "Shelf %d"', 1 + rand 12 },
    sub {
        my $size = sprintf '"%d pt"', 1 + rand 60;
        ('click tab "Form"', qq(select $size from combobox "Size"), qq(expect combobox "Size" value $size));
    },
);

# No move comes twice running, since the status line would then be right without it.
srand 1;
my ($last, $clicks, @steps) = (0, 0);
while ($clicks < $CLICKS) {
    $last = ($last + 1 + int rand $#moves) % @moves;
    push @steps, $moves[$last]->();
    $clicks = (grep {/click /} @steps) + 2 * grep {/^select /} @steps;
}
spew 'clicks.steps', join '', map {"$_\n"} @steps;

for my $toolkit (@ARGV ? @ARGV : qw(gtk3 gtk4 qt5 qt6 swing)) {
    my $run = panewalk 'play', '--budget', '10m', 'clicks.steps', '--', app "conformance_$toolkit";
    die "clicks.pl: $toolkit: $run->{err}" if $run->{status} > 1;
    my ($miss) = grep { $_->{kind} eq 'expectation' } @{ $run->{findings} };
    printf "%s: %s\n", $toolkit,
        $miss ? "missed: $miss->{message}" : sprintf '%d clicks, none missed, in %.1f s', $clicks, $run->{results}{stats}{seconds};
}
