/* Durations as people write them. */
#pragma once

#include <glib.h>

/* Reads a number and a unit (ms, s, m or h), such as "90s" or "1.5 m". A bare number is seconds.
 * Anything else, or more than 30 days, is a PW_ERROR_INPUT. */
gboolean pw_duration_parse(const char *text, GTimeSpan *span, GError **error);

/* `span` in the largest unit that divides it, as pw_duration_parse() reads it. */
char *pw_duration_format(GTimeSpan span);
