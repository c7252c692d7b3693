# The time and memory that pair goals take on a model of over 2,000 events.
# usage: ./dev bench pairs
use strict;
use warnings;
use Panewalk;

my $run = command "$BUILD/tests/bench_pairs";
die "pairs.pl: status $run->{status}: $run->{err}" if $run->{status};
print $run->{out};
