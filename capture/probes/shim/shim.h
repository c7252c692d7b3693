/* What the parts of the shim share. The shim is in every process that the program starts, so it links only
 * the C library and does nothing until one of its functions is called. */
#pragma once

#include "capture/probes/backend.h"
#include "capture/probes/writer.h"

#define PW_LIBRARY_C "libc.so.6"
#define PW_LIBRARY_X11 "libX11.so.6"
#define PW_LIBRARY_GLIB "libglib-2.0.so.0"
#define PW_LIBRARY_GOBJECT "libgobject-2.0.so.0"
#define PW_LIBRARY_CAIRO "libcairo.so.2"
#define PW_LIBRARY_GTK2 "libgtk-x11-2.0.so.0"
#define PW_LIBRARY_GTK3 "libgtk-3.so.0"
#define PW_LIBRARY_PANGO "libpango-1.0.so.0"
#define PW_LIBRARY_PANGOCAIRO "libpangocairo-1.0.so.0"

/* The function `name` that the shim hides, kept in `cache`. `library` is where it is if the program has
 * loaded that privately. It loads nothing, and is NULL if there is no such function. */
void *pw_shim_find(void **cache, const char *library, const char *name);

#define PW_REAL(library, function)                                                                           \
    ({                                                                                                       \
        static void *cache;                                                                                  \
        (__typeof__(function) *)pw_shim_find(&cache, PW_LIBRARY_##library, #function);                       \
    })

/* Whether there is a runner to connect to. */
gboolean pw_shim_has_runner(void);

/* Keeps the Java agent from this process, if it is a JVM that cannot load one. */
void pw_shim_spare_java(void);

/* Loads the module `file` from beside the shim, as dlopen() does. */
void *pw_shim_open_probe(const char *file);

/* This thread's recorder, or NULL. */
const PwRecorder *pw_shim_recorder(void);

/* Sends `message` over a connection of its own, which needs no lock and no main loop. */
void pw_shim_post(PwWriter *message);

/* Sets the handler for the weaver's signal, if anything is woven. */
void pw_shim_await_join_points(void);
void pw_shim_renew_join_points(void);

/* Start to watch GLib's log, and Python's uncaught exceptions, where the process has them. */
void pw_shim_watch_log(void);
void pw_shim_watch_python(void);

/* A message as GLib formats it, to be freed with free(). */
char *pw_shim_format(const char *format, va_list arguments);

/* Logs the arguments of g_log_structured(): pairs of key and value, up to "MESSAGE" and its format. */
void pw_shim_log_pairs(const char *log_domain, GLogLevelFlags log_level, va_list arguments);
