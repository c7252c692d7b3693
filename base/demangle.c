#include "base/demangle.h"

#include <dlfcn.h>
#include <string.h>

char *pw_demangle(const char *symbol)
{
    g_autofree char *name = g_strndup(symbol, MAX(strcspn(symbol, "@."), 1));
    /* Loaded only now: it would cost every launch a millisecond. */
    void *library = g_str_has_prefix(name, "_Z") ? dlopen("libstdc++.so.6", RTLD_LAZY) : NULL;
    char *(*demangle)(const char *, char *, size_t *, int *) =
        library ? dlsym(library, "__cxa_demangle") : NULL;
    char *readable = demangle ? demangle(name, NULL, NULL, NULL) : NULL;
    return readable ? readable : g_steal_pointer(&name);
}
