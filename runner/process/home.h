/* A fresh HOME. */
#pragma once

#include <glib.h>

/* Fills the empty folder `home` with a copy of `seed`, which may be NULL, the sample file, and GTK's
 * settings. Those are the file `defaults` under the seed's own, except for the ones that input depends on
 * and, unless `font_size` is 0, the font. */
gboolean pw_home_fill(const char *home, const char *seed, const char *defaults, int font_size,
                      GError **error);

/* FALSE, with a PW_ERROR_INPUT, if `seed` is given and is no folder. */
gboolean pw_home_check_seed(const char *seed, GError **error);
