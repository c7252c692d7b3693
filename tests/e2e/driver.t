# Every step, with the probe and through AT-SPI alone; settling; and what cannot be reached.
use strict;
use warnings;
use Panewalk;
use JSON::PP;
use Test::More;

my $app = app 'driver_verbs';

sub play { return panewalk 'play', @_, '--', $app }

# The state after the steps, with nothing retried.
sub state_after {
    my $run = panewalk 'inspect', '--json', map({ ('--step', $_) } @_), '--', $app;
    is $run->{status}, 0, 'inspect: ' . ($_[-1] // 'at the start') or diag $run->{err};
    return decode_json $run->{out};
}

sub said { return (grep { $_->{role} eq 'label' } @{ $_[0]{widgets} })[-1]{name} }

for my $probe (qw(on off)) {
    local $ENV{PANEWALK_PROBE} = $probe;
    my @scripts = glob "$SOURCE/tests/e2e/driver/*.steps";
    # GTK exposes no tooltip through AT-SPI.
    @scripts = grep { !/tooltip/ } @scripts if $probe eq 'off';
    my $run = play @scripts;
    is $run->{status}, 0, "every step works, with the probe $probe" or diag $run->{out}, $run->{err};

    for my $button (qw(Idle Soon)) {
        is said(state_after(("click button \"$button\"") x 5)), "\L$button 5",
            "deferred work is in the next state, with the probe $probe";
    }
}

# Layout panels aside, both ways give the same widgets in the same places.
sub outline {
    my ($state) = @_;
    my @showing = grep { $_->{role} ne 'panel' && ($_->{clip} // $_->{box} // [0, 0, 0])->[2] > 0 } @{ $state->{widgets} };
    # Through AT-SPI, GTK counts a tree's expander twice in the left edge of a cell.
    return [map { join ' ', $_->{role}, $_->{name} // '', @{ $_->{box} }[$_->{role} eq 'cell' ? (1, 3) : (0 .. 3)] }
            @showing];
}

for my $steps ([], ['click menu "File"', 'click menu "Recent"'], ['rightclick button "Pad"'],
               ['select "Modal" from menu "Windows"']) {
    my $probed = outline state_after @$steps;
    local $ENV{PANEWALK_PROBE} = 'off';
    cmp_ok scalar @$probed, '>', 40, 'there is a tree to compare';
    is_deeply outline(state_after @$steps), $probed, 'AT-SPI agrees with the probe';
}

my %misses = (
    qq{click button "Off"}                                     => qr/button "Off" is not enabled/,
    qq{select "Modal" from menu "Windows"\nclick button "Pad"} => qr/while the modal dialog "Modal" is open/,
    qq{click menu "File"\nclick button "Pad"}                  => qr/while the menu "File" is open/,
    qq{select "7 cm" from combobox "Size"}                     => qr/has no item "7 cm"; it has "1 pt"/,
    qq{type "1" into spinbutton "Keyless"}                     => qr/does not take the focus/,
    qq{set slider "Depth" to 11}                               => qr/takes a number from 0 to 10/,
);
# Each waits for its target in vain, so they wait side by side.
my %waiting = map { $_ => start $PANEWALK, 'inspect', map({ ('--step', $_) } split /\n/), '--', $app } keys %misses;
for my $steps (sort keys %misses) {
    my $run = finish $waiting{$steps};
    isnt $run->{status}, 0, 'a missed step is no success';
    like $run->{err}, $misses{$steps}, 'a miss says why';
}

done_testing;
