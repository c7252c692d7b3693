/* The functions through which a backend learns of a toolkit's timers and render nodes. */
#include "capture/probes/shim/shim.h"

static void (*name_watcher)(guint id, const char *name);
static const PwInstanceWatcher *instance_watcher;

void pw_shim_watch_source_names(void (*watcher)(guint id, const char *name))
{
    name_watcher = watcher;
}

PW_EXPORT void g_source_set_name_by_id(guint tag, const char *name)
{
    PW_REAL(GLIB, g_source_set_name_by_id)(tag, name);
    if (name_watcher && name) {
        name_watcher(tag, name);
    }
}

PW_EXPORT void g_source_set_static_name(GSource *source, const char *name)
{
    PW_REAL(GLIB, g_source_set_static_name)(source, name);
    if (name_watcher && name && source && source->source_id) {
        name_watcher(source->source_id, name);
    }
}

void pw_shim_watch_instances(const PwInstanceWatcher *watcher)
{
    instance_watcher = watcher;
}

PW_EXPORT GTypeInstance *g_type_create_instance(GType type)
{
    GTypeInstance *instance = PW_REAL(GOBJECT, g_type_create_instance)(type);
    if (instance_watcher && instance) {
        instance_watcher->made(instance);
    }
    return instance;
}

PW_EXPORT void g_type_free_instance(GTypeInstance *instance)
{
    if (instance_watcher && instance) {
        instance_watcher->freeing(instance);
    }
    PW_REAL(GOBJECT, g_type_free_instance)(instance);
}
