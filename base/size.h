/* Sizes in pixels as people write them. */
#pragma once

#include <glib.h>

/* Reads "640x480", or "640 × 480". FALSE for anything else, or if a side is not from `least` to `most`. */
gboolean pw_size_parse(const char *text, int least, int most, int *width, int *height);
