#!/usr/bin/perl
# How many events the default criterion needs to find each seeded fault, against `--criterion random`.
#
#     ./dev bench faults [--seeds 1,2,3] [--cap EVENTS] [--set NAME] [FAULT...]
#
# Exits 1 if the default misses a fault, or if either criterion reports something else.
use strict;
use warnings;
use File::Path 'remove_tree';
use Getopt::Long;
use List::Util 'uniq';
use Panewalk;

my ($seeds, $cap, $only_set) = ('1,2,3', 3000);
GetOptions('seeds=s' => \$seeds, 'cap=i' => \$cap, 'set=s' => \$only_set)
  and $seeds =~ /^\d+(,\d+)*$/
  and $cap > 0
  or die "usage: faults.pl [--seeds 1,2,3] [--cap EVENTS] [--set NAME] [FAULT...]\n";

my $failed = 0;
$| = 1;

sub chosen_faults {
    my $list = command app('seeded'), '--list';
    die "faults.pl: cannot run " . app('seeded') . "; build it first\n" if $list->{status};
    my @faults = map {
        my %fault;
        @fault{qw(name kind function steps set)} = split /\t/;
        \%fault;
    } split /\n/, $list->{out};
    my %named = map { $_->{name} => $_ } @faults;
    @faults = map { $named{$_} // die "faults.pl: there is no fault $_\n" } @ARGV if @ARGV;
    @faults = grep { $_->{set} eq $only_set } @faults if defined $only_set;
    return @faults ? @faults : die "faults.pl: no fault is in the set $only_set\n";
}

# Follows the journal until the run ends or has found the fault. A crash or hang is `shrunk` once the walk goes on.
sub await_verdict {
    my ($fault, $shrunk) = @_;
    my ($offset, $found) = (0, 0);
    for (my $silence = 0; $silence < 1200; $silence++) {
        select undef, undef, undef, 0.1;
        my $text = -f 'panewalk-out/journal.jsonl' ? substr slurp('panewalk-out/journal.jsonl'), $offset : '';
        for my $line ($text =~ /(.*\n)/g) {
            ($offset, $silence) = ($offset + length $line, 0);
            $found ||= $line =~ /"type": ?"finding".*\b\Q$fault->{function}\E\b/;
            return if $line =~ /"type": ?"end"/;
            return if $found && (!$shrunk || $fault->{kind} =~ /crash|hang/ && $line =~ /"event": ?true/);
        }
    }
}

# The finding of one run, or undef if the fault was not found.
sub hunt {
    my ($fault, $seed, @options) = @_;
    remove_tree 'panewalk-out';
    my $pid = start $PANEWALK, 'run', '--jobs', 1, '--seed', $seed, '--events', $cap, @options, '--', app('seeded'),
      $fault->{name};
    await_verdict($fault, !@options);
    kill 'INT', $pid;
    my $run     = finish $pid;
    my $results = -f 'panewalk-out/results.json' && read_json 'panewalk-out/results.json';
    die "faults.pl: $fault->{name}, seed $seed: status $run->{status}\n$run->{err}"
      if !$results || $results->{incomplete} && $results->{incomplete} !~ /SIGINT/;
    $run->{findings} = $results->{findings};
    my $found;
    for my $finding (@{ $run->{findings} }) {
        if (!$found && $finding->{kind} eq $fault->{kind} && $finding->{message} =~ /\b\Q$fault->{function}\E\b/) {
            $found = $finding;
            next;
        }
        warn "faults.pl: $fault->{name}, seed $seed: also reported: $finding->{message}\n";
        $failed = 1;
    }
    return $found;
}

# A figure is {value, bound}. A miss counts as the cap, and makes what depends on it a lower bound.
sub events { return $_[0] ? { value => $_[0]{event} } : { value => $cap, bound => 1 } }
sub show { return ($_[0]{bound} ? '>' : '') . sprintf '%.0f', $_[0]{value} }

sub median {
    my @sorted = sort { $a->{value} <=> $b->{value} } @_;
    my ($low, $high) = @sorted[$#sorted / 2, @sorted / 2];
    return { value => ($low->{value} + $high->{value}) / 2, bound => $low->{bound} || $high->{bound} };
}

sub ratio {
    my ($default, $random) = @_;
    return '?' if !$random->{value} || $default->{bound} && $random->{bound};
    return sprintf '%s%.2f', $default->{bound} ? '>' : $random->{bound} ? '<' : '',
      $default->{value} / $random->{value};
}

sub print_row { printf "%-22s %8s %7s %8s %7s %6s %8s %9s\n", @_ }

# Prints a row for the runs of each criterion.
sub summarise {
    my ($name, $default, $random, $shortest) = @_;
    my @medians = map { median map { events $_ } @$_ } $default, $random;
    my @found = map { (grep { defined } @$_) . '/' . @$_ } $default, $random;
    my @steps = map { { value => $_->{steps} } } grep { defined } @$default;
    print_row $name, show($medians[0]), $found[0], show($medians[1]), $found[1], ratio(@medians),
      @steps && $shortest ? show(median @steps) : '', $shortest // '';
}

my @faults = chosen_faults;
my @seeds  = split /,/, $seeds;
print "Median events until a fault is first seen; seeds $seeds; at most $cap events a run.\n";
for my $set (uniq map { $_->{set} } @faults) {
    print "\n";
    print_row $set, qw(default found random found ratio steps shortest);
    my (@all_default, @all_random);
    for my $fault (grep { $_->{set} eq $set } @faults) {
        my @default = map { scalar hunt $fault, $_ } @seeds;
        my @random  = map { scalar hunt $fault, $_, '--criterion', 'random' } @seeds;
        summarise $fault->{name}, \@default, \@random, $fault->{steps};
        $failed = 1 if grep { !defined } @default;
        push @all_default, @default;
        push @all_random,  @random;
    }
    summarise 'all runs', \@all_default, \@all_random;
}
exit $failed;
