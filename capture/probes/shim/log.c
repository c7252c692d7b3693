/* Seeing GLib's criticals, whatever the program does with its log.
 *
 * GLib's calls to its own functions cannot be diverted, so classic messages are caught where they all end: in
 * a handler. The default handler is ours, and each of the program's is wrapped. Structured messages are
 * caught on their way in, since a process may set only one writer. */
#include "capture/probes/shim/shim.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    GLogFunc function;
    gpointer data;
    GDestroyNotify destroy;
} Handler;

static Handler default_handler;

/* A handler may pass its message on to another way of logging. */
static _Thread_local int depth;

static void enter(const char *domain, GLogLevelFlags level, const char *message)
{
    if (depth++ == 0 && (level & G_LOG_LEVEL_CRITICAL)) {
        pw_shim_notify(&(PwShimNotice){.domain = domain, .message = message ? message : ""});
    }
}

static void handle(const char *domain, GLogLevelFlags level, const char *message, gpointer data)
{
    const Handler *handler = data;
    enter(domain, level, message);
    handler->function(domain, level, message, handler->data);
    depth--;
}

void pw_shim_watch_log(void)
{
    static atomic_int watching;
    __typeof__(g_log_set_default_handler) *set = PW_REAL(GLIB, g_log_set_default_handler);
    if (set && !atomic_exchange(&watching, TRUE)) {
        default_handler.function = PW_REAL(GLIB, g_log_default_handler);
        GLogFunc previous = set(handle, &default_handler);
        default_handler.function = previous;
    }
}

PW_EXPORT GLogFunc g_log_set_default_handler(GLogFunc log_func, gpointer user_data)
{
    pw_shim_watch_log();
    GLogFunc previous = default_handler.function;
    default_handler = (Handler){log_func, user_data, NULL};
    return previous;
}

static void handler_free(gpointer data)
{
    Handler *handler = data;
    if (handler->destroy) {
        handler->destroy(handler->data);
    }
    free(handler);
}

PW_EXPORT guint g_log_set_handler_full(const gchar *log_domain, GLogLevelFlags log_levels, GLogFunc log_func,
                                       gpointer user_data, GDestroyNotify destroy)
{
    __typeof__(g_log_set_handler_full) *set = PW_REAL(GLIB, g_log_set_handler_full);
    Handler *handler = log_func && (log_levels & G_LOG_LEVEL_CRITICAL) ? malloc(sizeof *handler) : NULL;
    if (!handler) {
        return set(log_domain, log_levels, log_func, user_data, destroy);
    }
    *handler = (Handler){log_func, user_data, destroy};
    return set(log_domain, log_levels, handle, handler, handler_free);
}

PW_EXPORT guint g_log_set_handler(const gchar *log_domain, GLogLevelFlags log_levels, GLogFunc log_func,
                                  gpointer user_data)
{
    return g_log_set_handler_full(log_domain, log_levels, log_func, user_data, NULL);
}

PW_EXPORT void g_return_if_fail_warning(const char *log_domain, const char *pretty_function,
                                        const char *expression)
{
    const PwRecorder *recorder = pw_shim_recorder();
    if (!recorder || !recorder->excuses || !pretty_function || !recorder->excuses(pretty_function)) {
        PW_REAL(GLIB, g_return_if_fail_warning)(log_domain, pretty_function, expression);
    }
}

static char *copy_field(const GLogField *fields, gsize n_fields, const char *key)
{
    for (gsize i = 0; i < n_fields; i++) {
        if (fields[i].value && strcmp(fields[i].key, key) == 0) {
            return strndup(fields[i].value, (size_t)fields[i].length);
        }
    }
    return NULL;
}

PW_EXPORT void g_log_structured_array(GLogLevelFlags log_level, const GLogField *fields, gsize n_fields)
{
    gsize n_read = log_level & G_LOG_LEVEL_CRITICAL ? n_fields : 0;
    char *domain = copy_field(fields, n_read, "GLIB_DOMAIN");
    char *message = copy_field(fields, n_read, "MESSAGE");
    enter(domain, log_level, message);
    free(domain);
    free(message);
    PW_REAL(GLIB, g_log_structured_array)(log_level, fields, n_fields);
    depth--;
}

PW_EXPORT void g_log_structured_standard(const gchar *log_domain, GLogLevelFlags log_level, const gchar *file,
                                         const gchar *line, const gchar *func, const gchar *message_format,
                                         ...)
{
    va_list arguments;
    va_start(arguments, message_format);
    char *message = pw_shim_format(message_format, arguments);
    va_end(arguments);
    enter(log_domain, log_level, message);
    PW_REAL(GLIB, g_log_structured_standard)(log_domain, log_level, file, line, func, "%s", message);
    depth--;
    free(message);
}

PW_EXPORT void g_log_structured(const gchar *log_domain, GLogLevelFlags log_level, ...)
{
    va_list arguments;
    va_start(arguments, log_level);
    pw_shim_log_pairs(log_domain, log_level, arguments);
    va_end(arguments);
}
