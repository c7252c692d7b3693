/* Making a tested program's text safe to show: it must stay text on a terminal and in a report. */
#pragma once

#include <glib.h>

/* `text` as valid UTF-8 on one line. Tabs and line ends become spaces; other control characters, and the
 * characters that reorder what follows them, become U+FFFD. */
char *pw_printable_line(const char *text);

/* The same, but it keeps "\n". */
char *pw_printable_lines(const char *text);

/* Whether pw_printable_line() leaves `text` as it is. */
gboolean pw_printable_is_line(const char *text);

/* Appends `text` in double quotes, on one line, with the escapes \\ \" \n \r \t and \uXXXX for whatever
 * pw_printable_line() would replace. Steps files, JSON and YAML all read this form. */
void pw_printable_quote(GString *out, const char *text);

/* Appends the character that such an escape at `p` stands for, and returns its end; NULL if there is none. */
const char *pw_printable_unescape(GString *out, const char *p);
