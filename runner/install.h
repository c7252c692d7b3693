/* Where panewalk's own parts are: beside the running program, wherever its tree was put. */
#pragma once

#include <glib.h>

/* The directory that holds bin/, lib/ and share/. */
char *pw_install_prefix(void);

/* The path of a helper program or a probe. */
char *pw_install_helper(const char *name);

/* The directory of the spec library. */
char *pw_install_specs(void);
