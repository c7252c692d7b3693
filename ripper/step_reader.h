/* The words of a step or a selector, read from left to right. Blanks between words are skipped, keywords
 * ignore letter case, and a `#` where a word could start ends the line. */
#pragma once

#include <glib.h>

typedef struct {
    const char *line;
    const char *next;  /* the first word that is still unread */
    const char *fault; /* where the error is, once there is one */
    GError **error;
} PwStepReader;

/* Fails if `line` is not UTF-8. */
gboolean pw_step_reader_init(PwStepReader *reader, const char *line, GError **error);

/* Goes on at `place`, or after the blanks that are there. */
void pw_step_reader_move(PwStepReader *reader, const char *place);

/* Whether only blanks or a comment are left. */
gboolean pw_step_reader_is_done(const PwStepReader *reader);

/* A copy of the next word, which stays unread: everything up to a blank or a quote. May be "". */
char *pw_step_reader_peek(const PwStepReader *reader);

/* Reads the next word if it is `keyword`. */
gboolean pw_step_reader_accept(PwStepReader *reader, const char *keyword);

/* Whether a text in double quotes comes next. A word processor's curly quotes count. */
gboolean pw_step_reader_at_text(const PwStepReader *reader);

/* The rest fail with a PW_ERROR_INPUT that says that `wanted` was expected. */

char *pw_step_reader_text(PwStepReader *reader, const char *wanted);

/* A quoted text, or everything up to the next blank. */
char *pw_step_reader_value(PwStepReader *reader, const char *wanted);

gboolean pw_step_reader_number(PwStepReader *reader, const char *wanted, int least, int most, int *number);

gboolean pw_step_reader_keyword(PwStepReader *reader, const char *keyword);

gboolean pw_step_reader_finish(PwStepReader *reader, const char *wanted);

/* These set the error and return FALSE. */

gboolean pw_step_reader_expected(PwStepReader *reader, const char *wanted);

/* The next word is none of `names`, which are each a `kind`: suggests the nearest, or else lists them. */
gboolean pw_step_reader_unknown(PwStepReader *reader, const char *kind, const char *const *names);

gboolean pw_step_reader_fail(PwStepReader *reader, const char *place, const char *format, ...)
    G_GNUC_PRINTF(3, 4);
