/* The order in which people sort names. */
#pragma once

#include <glib.h>

/* Like strcmp(), but runs of digits compare as numbers, and letter case only breaks ties. No locale. */
int pw_natural_compare(const char *a, const char *b);

/* Replaces each run of digits in `text` by one "0". */
void pw_natural_stem(char *text);
