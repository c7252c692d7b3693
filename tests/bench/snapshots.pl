#!/usr/bin/perl
# The time of a snapshot, and the program's memory over 5,000 of them, on real programs with a menu open.
#
#     ./dev bench snapshots [TOOLKIT...]
use strict;
use warnings;
use Panewalk;

spew 'jedit/.jedit/properties', "firstTime=false\ntip.show=false\n";

# A JVM's memory shows what is kept only if the young objects have a small space of their own.
my @java     = ('--home', 'jedit', '--env', 'JAVA_TOOL_OPTIONS=-XX:+UseSerialGC -Xmn16m');
my @programs = (
    [ gtk3  => 'menu "Edit"', 'geany' ],
    [ gtk4  => 'togglebutton "Menu"', 'gnome-text-editor' ],
    [ qt5   => 'menu "File"', 'featherpad' ],
    [ qt6   => 'menu "File"', '/usr/lib/qt6/bin/linguist' ],
    [ swing => 'menu "File"', 'jedit', @java ],
);
for (@programs) {
    my ($toolkit, $menu, $program, @options) = @$_;
    next if @ARGV && !grep { $_ eq $toolkit } @ARGV;
    my $run = command "$BUILD/tests/bench_snapshots", @options, '--step', "click $menu", '--', $program;
    die "snapshots.pl: $program: $run->{err}" if $run->{status};
    print "$toolkit, $program: $run->{out}";
}
