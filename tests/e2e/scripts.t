# A script fails at the step that cannot be carried out.
use strict;
use warnings;
use Panewalk;
use Test::More;

spew 'wrong.steps', qq{click menu "Tools"\n\nclick menuitem "Bakups…"\n};
spew 'after_quit.steps', qq{close window\nclick menu "Tools"\n};
spew 'right.steps', qq{click menu "Tools"\nexpect menuitem "Backups…" enabled\n};
my $run = panewalk 'play', '--timeout-scale', 0.4, 'wrong.steps', 'after_quit.steps', 'right.steps', '--', app 'cropped_label';
is $run->{status}, 1, 'a script whose step cannot be carried out fails';
like $run->{out}, qr/^not ok \d+ - expectation \w+: wrong\.steps:3: .*Backups/m, 'with its line and the nearest name';
like $run->{out}, qr/^not ok \d+ - expectation \w+: after_quit\.steps:2: .*ended/m, 'so does one that outlasts the program';
like $run->{out}, qr/^ok \d+ - right\.steps$/m, 'and the others still pass';

spew 'time.spec', <<'END';
rule opens { event.name == 'Tools' implies eventually within 1 s event.action == ''; }
rule typo { forall button b where b.name == 'Sav': b.enabled; }
END
spew 'time.steps', qq{click menu "Tools"\ncheck typo\n};
$run = panewalk 'play', '--spec', 'time.spec', 'time.steps', '--', app 'cropped_label';
like $run->{out}, qr/^ok \d+ - rule opens$/m, 'an obligation that is met after a wait is a pass';
like $run->{out}, qr/^ok \d+ - check typo, line 2 # SKIP/m, 'a check that applies to nothing is none';

done_testing;
