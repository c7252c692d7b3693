#!/usr/bin/perl
# How many of the library's errors are real, on Debian's programs, in English and in German at font size 16.
#
#     ./dev bench precision [--set tuning|held-out] [--events N] [--explore] [--recount] [PROGRAM...]
#
# The runs stay in build/precision. An error that data/precision.labels does not list is printed with its
# screenshot, to be looked at and added there. --recount counts the runs that are there, and starts none.
# --explore makes the default run, which also types and resizes, in place of a rip.
use strict;
use warnings;
use File::Copy 'copy';
use File::Path 'make_path';
use Getopt::Long;
use Panewalk;

my @programs = (
    [tuning => qw(geany {home}/notes.txt)],      [tuning => qw(geeqie {home}/logo.png)],
    [tuning => 'grisbi'],                        [tuning => 'homebank'],
    [tuning => qw(mousepad {home}/notes.txt)],   [tuning => 'easytag'],
    ['held-out' => qw(eom {home}/logo.png)],     ['held-out' => qw(engrampa {home}/notes.tar)],
    ['held-out' => 'gnumeric'],                  ['held-out' => 'thunar'],
    ['held-out' => 'transmission-gtk'],          ['held-out' => qw(pluma {home}/notes.txt)],
);
my %settings = (en => [], de16 => [qw(--locale de_DE --font-size 16)]);

my ($events, $only_set, $explore, $recount) = (500);
GetOptions('events=i' => \$events, 'set=s' => \$only_set, explore => \$explore, recount => \$recount)
  or die "usage: precision.pl [--set tuning|held-out] [--events N] [--explore] [--recount] [PROGRAM...]\n";
my %named = map { $_ => 1 } @ARGV;
@programs = grep { (!%named || $named{ $_->[1] }) && $_->[0] eq ($only_set // $_->[0]) } @programs;
die "precision.pl: no program is chosen\n" if !@programs;

my %labels = map { /^(\S+ \S+ \S+) +(real|false)\b/ } split /\n/, slurp "$SOURCE/tests/bench/data/precision.labels";
binmode STDOUT, ':utf8';
$| = 1;

make_path 'home', "$BUILD/precision";
copy '/usr/share/common-licenses/BSD',      'home/notes.txt' or die "notes.txt: $!";
copy '/usr/share/pixmaps/debian-logo.png', 'home/logo.png'  or die "logo.png: $!";
command qw(tar -C home -cf home/notes.tar notes.txt logo.png);

my %counts;    # {SET}{RULE}{real, false, unlabelled or warning}
for my $program (@programs) {
    my ($set, @command) = @$program;
    for my $setting (sort keys %settings) {
        my $out = "$BUILD/precision/$command[0]-$setting" . ($explore ? '-explore' : '');
        if (!$recount) {
            my $run = panewalk qw(run --jobs 1 --budget 1m --home home), '--events', $events, '--out', $out,
              $explore ? () : qw(--criterion rip), @{ $settings{$setting} }, '--', @command;
            die "precision.pl: $command[0]: status $run->{status}\n$run->{err}" if $run->{status} > 1;
            die "precision.pl: $command[0]: no event was carried out; see $out\n"
              if !read_json("$out/results.json")->{stats}{events};
        }
        for my $finding (grep { $_->{kind} eq 'spec' } @{ read_json("$out/results.json")->{findings} }) {
            my $key = "$command[0] $setting $finding->{id}";
            my $label = $finding->{severity} eq 'warning' ? 'warning' : $labels{$key} // 'unlabelled';
            $counts{$set}{ $finding->{rule} }{$label}++;
            print "$key $finding->{rule}: $finding->{message}\n  $out/findings/$finding->{id}/screenshot.png\n"
              if $label eq 'unlabelled';
        }
    }
}

my @columns = qw(real false unlabelled warning);
for my $set (sort keys %counts) {
    printf "\n%-24s" . ' %10s' x @columns . "\n", $set, @columns;
    printf "%-24s" . ' %10d' x @columns . "\n", $_, map { $_ // 0 } @{ $counts{$set}{$_} }{@columns}
      for sort keys %{ $counts{$set} };
}
