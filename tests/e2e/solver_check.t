# panewalk check: its statuses, its limits, and the examples in the manual of the spec language.
use strict;
use warnings;
use Panewalk;
use Test::More;

spew 'one.trace', "rectangle(0,0,80,30); textrect(30,7,20,16,'OK #1');\n";

sub check {
    my ($spec, $state, @options) = @_;
    return panewalk 'check', spew('t.spec', $spec), '--state', $state // 'one.trace', @options;
}

sub refused {
    my ($run, $pattern, $title) = @_;
    is $run->{status}, 2, "$title is refused";
    like $run->{err}, $pattern, '... with its cause';
    is $run->{out}, '', '... and no TAP';
}

my $objects = "A = { variables { B b; } constraints { } }\nB = { variables { text t; } constraints { } }\n";
is check($objects)->{out}, "TAP version 13\n1..1\nok 1 - A\n", 'with no rules, the objects that no other uses';
like check($objects, undef, '--object', 'B')->{out}, qr/^ok 1 - B$/m, '--object';
refused check($objects, undef, '--object', 'b'), qr/did you mean 'B'/, 'an unknown object';
is check("\xEF\xBB\xBF" . $objects =~ s/\n/\r\n/gr)->{out}, check($objects)->{out}, 'CRLF and a byte-order mark';

my $failing = "rule r { forall text t: t.x == 0; }\n";
my $run     = check $failing;
is $run->{status}, 1, 'a failed rule gives status 1';
like $run->{out}, qr/^not ok 1 - r: text "OK [^#\n]*$/m, "... and a program's text makes no directive";
is check($failing, undef, '--harness')->{status}, 0, '... or 0 for a harness';
like check($failing, undef, '--skip-rule', 'r')->{out}, qr/^ok 1 - r # SKIP/m, '--skip-rule';
is check($failing =~ s/rule/warning/r)->{status}, 0, 'a warning does not fail';
is check($failing =~ s/rule/warning/r, undef, '--fail-on', 'warning')->{status}, 1, '... unless it is asked to';

spew 'a.spec', "import 't.spec';\n$failing$objects";
is check("import 'a.spec'; rule s { exists A a: true; }")->{status}, 0, 'an imported rule is not checked';

refused check('// nothing'), qr/nothing to check/, 'an empty spec';
refused check('rule r { ' . '(' x 5000 . 'true' . ')' x 5000 . '; }'), qr/limit of 200/, 'deep nesting';
refused check('rule r { 1' . ' + 1' x 5000 . ' > 0; }'), qr/limit of 1000/, 'a long row';
refused check('//' . 'x' x (1 << 20)), qr/limit of 1024 KiB/, 'a large file';
refused check(join '', map { "O$_ = { variables { O" . ($_ + 1) . " o; } constraints { } }\n" } 1 .. 99),
    qr/deeper than the limit of 32/, 'a deep object';
spew 'many.trace', join '', map { "rectangle($_,0,5,5);" } 1 .. 300;
refused check('rule r { forall rectangle a, b, c, d, e: a.x + b.x + c.x + d.x + e.x > 0; }', 'many.trace'),
    qr/t.spec:1: .* limit of \d+ steps/, 'too much work';
refused check("rule r { not '" . 'a' x 60 . "!' matches '^(a+)+\$'; }"), qr/backtracking/, 'a runaway pattern';

# In the manual, a block that starts with "// NAME" is that file, and a console block is a command and its output.
for my $page (glob "$SOURCE/docs/spec-*.md") {
    my $text = slurp $page;
    while ($text =~ /^```(spec|trace|console)\n(.*?)^```$/msg) {
        my ($kind, $block) = ($1, $2);
        if ($kind eq 'console') {
            my ($words, $shown) = $block =~ /\A\$ panewalk (.*?)\n(.*)/s;
            $run = panewalk split ' ', $words;
            is $run->{out} . $run->{err}, $shown, "panewalk $words";
        } elsif ($block =~ m{\A// (\w+\.$kind)\n}) {
            spew $1, $block;
        } else {
            is check($block)->{err}, '', 'the example loads: ' . ($block =~ s/\n.*//sr);
        }
    }
}

my $manual = slurp "$SOURCE/docs/spec-library.md";
like $manual, qr/`\Q$_\E`/, "the manual has $_" for map { m{(\w+)\.spec$} } glob "$SOURCE/specs/*/*.spec";

done_testing;
