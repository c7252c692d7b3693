/* The pieces of text that several reports have, so that they agree. */
#pragma once

#include "runner/journal/record.h"

/* "1 step", "2 steps": `noun` takes a plain "s". */
char *pw_phrase_count(guint count, const char *noun);

/* "412 events, 37 states, 9 launches" */
char *pw_phrase_work(const PwRecord *record);

/* The path of the file `name` of a finding, from where the run was started; NULL if there is no such file. */
char *pw_phrase_file(const PwRecord *record, const PwFinding *finding, const char *name);

/* The shell command that replays `finding`; NULL if its repro was not written. */
char *pw_phrase_replay(const PwRecord *record, const PwFinding *finding);

/* `word` as a shell reads it back, in quotes only where it needs them. */
char *pw_phrase_shell_word(const char *word);

/* The lines of `text`, which may be NULL, without the blank ones at its end. */
char **pw_phrase_lines(const char *text);

/* `text` as one printable line of at most `columns` cells, with an ellipsis where it was cut. */
char *pw_phrase_fit(const char *text, guint columns);
