# The solver's processor time: the library on made-up states, on geany and on saved states, and an absent object.
# usage: ./dev bench solver [STATE.json...]
use strict;
use warnings;

my @saved;
BEGIN { require File::Spec; @saved = map { File::Spec->rel2abs($_) } @ARGV }

use JSON::PP;
use Panewalk;

my @library = glob "$SOURCE/specs/rules/*.spec";

# {NAME => [milliseconds, verdict]}, with the names `total` and `again` too.
sub measure {
    my $run = command "$BUILD/tests/bench_solver", "$SOURCE/specs", @_;
    die $run->{err} if $run->{status};
    return { map { my ($name, $time, $verdict) = split; ($name => [$time / 1000, $verdict]) } split /\n/, $run->{out} };
}

# A window with a grid of captioned buttons and labels, on panels of ten.
sub form {
    my ($shapes) = @_;
    my $columns = 10 * int(sqrt($shapes / 2) / 10 + 1);
    my $screen  = [0, 0, 100 * $columns, 30 * $columns];
    my @widgets = ({ role => 'window', box => $screen, flags => ['enabled'] });
    my (@shapes, $panel);
    for my $i (0 .. $shapes / 2 - 1) {
        my ($x, $y) = (100 * ($i % $columns), 30 * int($i / $columns));
        if ($i % 10 == 0) {
            $panel = @widgets;
            push @widgets, { role => 'panel', parent => 0, box => [$x, $y, 1000, 30], flags => ['enabled'] };
        }
        my %drawn = (widget => scalar @widgets);
        my $ink   = [$x + 10, $y + 5, 70, 18];
        push @widgets, { role => $i % 2 ? 'label' : 'button', name => "Item $i", parent => $panel,
                         box => [$x, $y, 96, 28], flags => ['enabled'] };
        push @shapes, { %drawn, kind => 'rectangle', box => [$x, $y, 96, 28], filled => \1, color => '#f0f0f0' },
                      { %drawn, kind => 'text', string => "Item $i", box => $ink, ink => $ink, color => '#202020' };
    }
    return spew "form-$shapes.json",
        encode_json { version => 1, screen => $screen, widgets => \@widgets, shapes => \@shapes };
}

# Arrow buttons and tracks in plenty, but every button is right of every track, so there is no scroll bar.
sub parts {
    my ($shapes) = @_;
    my $side  = int(sqrt($shapes / 4)) + 1;
    my $trace = '';
    for my $i (0 .. $shapes / 4 - 1) {
        my ($x, $y) = (40 * ($i % $side), 20 * int($i / $side));
        $trace .= sprintf "rectangle(%d,%d,36,16); rectangle(%d,%d,8,10);\n", $x, $y, $x + 3, $y + 3;
        $x += 40 * $side;
        $trace .= sprintf "rectangle(%d,%d,16,16); triangle(%d,%d,%d,%d,%d,%d);\n", $x, $y,
            $x + 3, $y + 8, $x + 12, $y + 3, $x + 12, $y + 13;
    }
    return spew "parts-$shapes.trace", $trace;
}

my $absent = spew 'absent.spec', <<'END';
Bar = {
  variables { triangle back, forth; rectangle left, track, knob, right; }
  constraints { ((left contains back) leftto (track contains knob)) leftto (right contains forth); }
}
END

sub scaling {
    my ($title, $state, @specs) = @_;
    my ($small, $large) = map { measure($state->($_), @specs) } 1000, 10000;
    printf "%s: %.2f ms on 1,000 shapes, %.2f ms on 10,000 (%.1f times as long)\n", $title, $small->{total}[0],
        $large->{total}[0], $large->{total}[0] / $small->{total}[0];
    return $large;
}

my $form = scaling 'the library', \&form, @library;
die "the library finds fault with a sound form\n" if grep { ($_->[1] // '') eq 'fails' } values %$form;
my $bar = scaling 'an absent object of six variables, with its nearest miss', \&parts, $absent;
die "the absent object was found\n" if $bar->{Bar}[1] ne 'fails';

my $geany = panewalk qw(inspect --json -- geany), "$SOURCE/tests/bench/solver.c";
die "geany: $geany->{err}" if $geany->{status};

for my $state (spew('geany.json', $geany->{out}), @saved) {
    my $counts = read_json $state;
    my $times = measure $state, @library;
    my ($slowest) = sort { $times->{$b}[0] <=> $times->{$a}[0] } grep { $times->{$_}[1] } keys %$times;
    printf "%s, %d widgets and %d shapes: %.2f ms, of which %s %.2f; %.2f ms when seen before\n", $state,
        (map { scalar @{ $counts->{$_} // [] } } qw(widgets shapes)), $times->{total}[0], $slowest,
        $times->{$slowest}[0], $times->{again}[0];
}
