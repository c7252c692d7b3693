# prove, automake's driver and meson each read the TAP of every golden run, and must give the run's verdict.
# The unit test runner.reports shows that these streams are what panewalk prints.
use strict;
use warnings;
use File::Basename;
use Panewalk;
use TAP::Parser;
use Test::More;

my $golden   = "$SOURCE/tests/golden/reports";
my @names    = map { basename $_ } glob "'$golden'/*";
my ($driver) = glob '/usr/share/automake-*/tap-driver.sh';
cmp_ok scalar @names, '>', 10, 'there are golden runs';

symlink $golden, 'golden' or die "golden: $!";
spew 'meson.build', join '', "project('consumers')\n",
    map { "test('$_', find_program('cat'), args: files('golden/$_/tap'), protocol: 'tap')\n" } @names;
is command(qw(meson setup build))->{status}, 0, 'meson is set up';
my $meson = command qw(meson test -C build --verbose);
unlike $meson->{out}, qr/TAP parsing error|UNKNOWN/, 'meson understands every line';
my %by_meson = $meson->{out} =~ m{^ *\d+/\d+ (\w+) +(OK|FAIL|SKIP|ERROR)\b}mg;

for my $name (@names) {
    my $results = read_json "golden/$name/results.json";
    my $verdict = { passed => 'OK', unavailable => 'SKIP' }->{ $results->{outcome} } // 'FAIL';
    my $failing = grep { $_->{fails} } @{ $results->{findings} }, @{ $results->{tests} };
    $failing++ if $results->{incomplete} && $verdict eq 'FAIL';

    my $prove = command 'prove', '--exec', 'cat', "golden/$name/tap";
    my ($by_prove) = $prove->{out} =~ /^Result: (\w+)/m;
    is $by_prove, { OK => 'PASS', SKIP => 'NOTESTS', FAIL => 'FAIL' }->{$verdict}, "$name: prove";
    unlike $prove->{out}, qr/Parse errors|Bailout/, "$name: prove reads all of it";

    command 'sh', $driver, qw(--test-name t --log-file t.log --trs-file t.trs -- cat), "golden/$name/tap";
    my @by_automake = slurp('t.trs') =~ /^:test-result: (\w+)/mg;
    ok @by_automake, "$name: automake has results";
    is_deeply [ grep { !/^(PASS|SKIP|XFAIL)$/ } @by_automake ], [ ('FAIL') x $failing ], "$name: automake";

    is $by_meson{$name}, $verdict, "$name: meson";
}

my $parser = TAP::Parser->new({ tap => slurp 'golden/hostile/tap' });
my @blocks;
while (my $line = $parser->next) { push @blocks, $line->data if $line->is_yaml }
is_deeply $blocks[1]{steps}, [ { step => 'click label "x: y # SKIP"' }, { step => 'Bail out!' } ],
    'hostile text comes back from YAML as it was';
is scalar $parser->skipped, 2, 'and makes no skip of its own';

done_testing;
