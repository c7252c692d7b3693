/* The files of code in a process: whose they are, and what they say about the process. */
#pragma once

#include <glib.h>

/* Whether the file `module` is the own code of the program whose file is `program`: that file, a library
 * outside the system's folders, or one that is named after it. The C library and toolkits never are. */
gboolean pw_module_is_own(const char *module, const char *program);

/* These read `maps`, the text of /proc/PID/maps. */

/* Whether the process has a library for talking to an X server. */
gboolean pw_maps_show_windows(const char *maps);

/* Whether it has a language runtime that takes fault signals while it is healthy. */
gboolean pw_maps_handle_faults(const char *maps);

/* The path of the file that is mapped at `address`; "" for anonymous memory, NULL where nothing is mapped. */
char *pw_maps_file_at(const char *maps, guint64 address);

typedef struct {
    char *name; /* a path, or such as "[vdso]" */
    guint64 start, end;
} PwModule;

/* What is loaded as code (PwModule). A file that is also mapped as data, as a sanitizer does to read its
 * symbols, is not mistaken for a part of that. */
GArray *pw_maps_modules(const char *maps);
