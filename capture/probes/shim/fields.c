/* Making the fields of a structured log message from a list of arguments, which cannot be passed on. */
#include "capture/probes/shim/shim.h"

#include <stdlib.h>
#include <string.h>

#define MAX_FIELDS 64

char *pw_shim_format(const char *format, va_list arguments)
{
    char *(*print)(const char *, va_list) = PW_REAL(GLIB, g_strdup_vprintf);
    return print(format, arguments);
}

/* The syslog priority that GLib gives to a level. */
static const char *priority_of(GLogLevelFlags level)
{
    if (level & (G_LOG_LEVEL_ERROR | G_LOG_LEVEL_CRITICAL | G_LOG_LEVEL_WARNING)) {
        return level & G_LOG_LEVEL_ERROR ? "3" : "4";
    }
    if (level & (G_LOG_LEVEL_INFO | G_LOG_LEVEL_DEBUG)) {
        return level & G_LOG_LEVEL_INFO ? "6" : "7";
    }
    return "5";
}

void pw_shim_log_pairs(const char *log_domain, GLogLevelFlags log_level, va_list arguments)
{
    GLogField fields[MAX_FIELDS] = {
        {"MESSAGE", NULL, -1}, {"PRIORITY", priority_of(log_level), -1}, {"GLIB_DOMAIN", log_domain, -1}};
    gsize n_fields = log_domain ? 3 : 2;
    for (const char *key = va_arg(arguments, const char *); strcmp(key, "MESSAGE") != 0;
         key = va_arg(arguments, const char *)) {
        gconstpointer value = va_arg(arguments, gconstpointer);
        if (n_fields < MAX_FIELDS) {
            fields[n_fields++] = (GLogField){key, value, -1};
        }
    }
    const char *format = va_arg(arguments, const char *);
    char *message = pw_shim_format(format, arguments);
    fields[0].value = message;
    g_log_structured_array(log_level, fields, n_fields);
    free(message);
}
