/* The names of functions, from their symbols. */
#pragma once

#include <glib.h>

/* `symbol` without a version, a compiler's suffix such as ".isra.0", or C++'s mangling. */
char *pw_demangle(const char *symbol);
