#!/usr/bin/perl
# The share of the defects in data/defects.txt, injected into Debian's programs from outside, that a rip finds.
#
#     ./dev bench defects [--show] [NAME...]
#
# Each program is also ripped as it is, to make sure that what counts as found is the injection's doing.
# --show saves a screenshot of each defect in build/defects instead.
use strict;
use warnings;
use Encode 'decode_utf8';
use File::Path qw(make_path remove_tree);
use Getopt::Long;
use List::Util qw(any first uniq);
use Panewalk;

my $EVENTS = 400;

GetOptions(show => \my $show) or die "usage: defects.pl [--show] [NAME...]\n";
binmode STDOUT, ':utf8';
$| = 1;

# Each is {name, KEY => [VALUE...]}.
sub chosen_defects {
    my @defects;
    for (split /\n/, slurp "$SOURCE/tests/bench/data/defects.txt") {
        push @defects, { name => $1 } if /^=== (\S+)/;
        push @{ $defects[-1]{$1} }, $2 if @defects && /^(\w+) +(.*)/;
    }
    my %named = map { $_->{name} => $_ } @defects;
    return @ARGV ? map { $named{$_} // die "defects.pl: there is no defect $_\n" } @ARGV : @defects;
}

sub add_translations {
    my ($program, @pairs) = @_;
    my $catalogue = qq(msgid ""\nmsgstr "Content-Type: text/plain; charset=UTF-8\\n"\n);
    $catalogue .= sprintf "msgid %s\nmsgstr %s\n", split / -> / for @pairs;
    make_path 'home/injected/LC_MESSAGES';
    my $run = command 'msgfmt', '-o', "home/injected/LC_MESSAGES/$program.mo", spew 'injected.po', $catalogue;
    die "defects.pl: msgfmt: $run->{err}" if $run->{status};
    # gettext appends LANGUAGE to the program's own folder of catalogues, /usr/share/locale.
    return qw(--locale en_US --env LANGUAGE=../../..{home}/injected);
}

# Fills the HOME seed, and returns the arguments that start the program with the defect.
sub inject {
    my ($defect) = @_;
    my $program = $defect->{program}[0];
    remove_tree 'home';
    spew 'home/.config/gtk-3.0/gtk.css', join "\n", @{ $defect->{css} // [] };
    # Only DejaVu is left, so that the same glyphs are missing on every machine. A bare * would reject its folder.
    spew 'home/.config/fontconfig/fonts.conf', join "\n", '<fontconfig><selectfont>',
      '<acceptfont><glob>*/DejaVu*</glob></acceptfont><rejectfont><glob>*.*</glob></rejectfont></selectfont>',
      @{ $defect->{fontconfig} // [] }, '</fontconfig>';
    my @options = map { split ' ' } @{ $defect->{options} // [] };
    push @options, add_translations($program, @{ $defect->{translate} }) if $defect->{translate};
    return '--home', 'home', @options, '--', $program;
}

sub is_sign_of {
    my ($defect, $finding) = @_;
    my ($rules, $pattern) = split ' ', decode_utf8($defect->{finds}[0]), 2;
    return ($finding->{rule} // '') =~ /^(?:$rules)$/ && $finding->{message} =~ /$pattern/;
}

# The findings of a rip, which is interrupted once it has found `$wanted`.
sub rip {
    my ($wanted, @arguments) = @_;
    remove_tree 'panewalk-out';
    my $pid = start $PANEWALK, qw(run --jobs 1 --criterion rip --budget 1m --events), $EVENTS, @arguments;
    for (my $tenths = 0; $wanted && $tenths < 700 && !-f 'panewalk-out/results.json'; $tenths++) {
        select undef, undef, undef, 0.1;
        my $journal = -f 'panewalk-out/journal.jsonl' ? slurp 'panewalk-out/journal.jsonl' : '';
        next if !any { is_sign_of $wanted, JSON::PP::decode_json $_ } $journal =~ /^(.*"type": ?"finding".*)\n/mg;
        kill 'INT', $pid;
        last;
    }
    my $run     = finish $pid;
    my $results = -f 'panewalk-out/results.json' && read_json 'panewalk-out/results.json';
    die "defects.pl: @arguments: status $run->{status}\n$run->{err}"
      if !$results || $results->{incomplete} && $results->{incomplete} !~ /SIGINT/;
    return @{ $results->{findings} };
}

my @defects = chosen_defects;
if ($show) {
    make_path "$BUILD/defects";
    for my $defect (@defects) {
        my $run = panewalk 'inspect', '--screenshot', "$BUILD/defects/$defect->{name}.png",
          (map { ('--step', $_) } @{ $defect->{step} // [] }), inject $defect;
        warn "defects.pl: $defect->{name}: $run->{err}" if $run->{status};
    }
    exit;
}

my (%found, %total);
for my $program (uniq map { $_->{program}[0] } @defects) {
    my @sound = rip undef, inject { program => [$program] };
    for my $defect (grep { $_->{program}[0] eq $program } @defects) {
        die "defects.pl: $defect->{name} is found with nothing injected\n" if any { is_sign_of $defect, $_ } @sound;
        my $finding = first { is_sign_of $defect, $_ } rip $defect, inject $defect;
        printf "%-28s %-11s %s\n", $defect->{name}, $program,
          $finding ? "$finding->{rule}, at event $finding->{event}" : 'MISSED';
        for my $group ($defect->{name} =~ /^(\w+)-/, 'all') {
            $total{$group}++;
            $found{$group} += !!$finding;
        }
    }
}
printf "%-12s %d of %d found (%.0f%%)\n", $_, $found{$_}, $total{$_}, 100 * $found{$_} / $total{$_}
  for sort keys %total;
