#!/usr/bin/perl
# Steps a minute of `panewalk run`, with every check on and launches included.
#
#     ./dev bench steps [--events N] [--rounds N] [COMMAND...]
use strict;
use warnings;
use Getopt::Long qw(:config require_order);
use Panewalk;

my ($events, $rounds) = (1000, 3);
GetOptions('events=i' => \$events, 'rounds=i' => \$rounds) or die "usage: steps.pl [--events N] [--rounds N] [COMMAND...]\n";
my @program = @ARGV ? @ARGV : 'galculator';

my @rates;
for my $round (1 .. $rounds) {
    my $run = panewalk 'run', '--jobs', 1, '--events', $events, '--seed', $round, '--', @program;
    die "steps.pl: status $run->{status}: $run->{err}" if $run->{status} > 1;
    my $stats = $run->{results}{stats};
    push @rates, 60 * $stats->{steps} / $stats->{seconds};
    printf "seed %d: %d steps and %d launches in %.1f s, %.0f steps a minute (%s)\n", $round,
        @$stats{qw(steps launches seconds)}, $rates[-1],
        join ', ', map { sprintf '%s %.1f s', $_, $stats->{timings}{$_} } sort keys %{ $stats->{timings} };
}
printf "%s, one job: a median of %.0f steps a minute\n", $program[0], (sort { $a <=> $b } @rates)[ $#rates / 2 ];
