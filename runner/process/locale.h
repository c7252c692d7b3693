/* The locale of the program under test. */
#pragma once

#include <glib.h>

/* A PW_ERROR_INPUT if there is no such locale. `name` may be NULL. */
gboolean pw_locale_check(const char *name, GError **error);

/* Sets the variables of `*environment` that select the locale `name`, or the default one for NULL.
 * A locale that is not installed is built in `folder`, where later calls find it. A name that no locale has
 * is a PW_ERROR_INPUT; a machine that cannot build one gives a PW_ERROR_UNAVAILABLE. */
gboolean pw_locale_select(const char *name, const char *folder, char ***environment, GError **error);
