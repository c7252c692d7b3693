/* Finding the functions that the shim hides. */
#include "capture/probes/shim/shim.h"

#include <dlfcn.h>
#include <errno.h>

void *pw_shim_find(void **cache, const char *library, const char *name)
{
    void *function = __atomic_load_n(cache, __ATOMIC_ACQUIRE);
    if (function) {
        return function;
    }
    int saved = errno;
    function = dlsym(RTLD_NEXT, name);
    if (!function) {
        /* The handle stays open, so that the function stays where it is. */
        void *handle = dlopen(library, RTLD_LAZY | RTLD_NOLOAD);
        function = handle ? dlsym(handle, name) : NULL;
        dlerror();
    }
    __atomic_store_n(cache, function, __ATOMIC_RELEASE);
    errno = saved;
    return function;
}
