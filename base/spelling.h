/* Finding what a mistyped name was meant to be. */
#pragma once

#include <glib.h>

/* The edits (insert, delete, replace, swap two neighbours) that turn `a` into `b`, ignoring letter case.
 * Both are UTF-8, and only their first 64 characters count. */
guint pw_spelling_distance(const char *a, const char *b);

/* The entry of the NULL-terminated `candidates` nearest to `word`, or NULL if none is a likely slip. */
const char *pw_spelling_nearest(const char *word, const char *const *candidates);
