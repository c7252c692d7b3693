/* What the shim does for any native probe, whatever its toolkit. The shim is preloaded, so a probe finds
 * these functions without linking it. */
#pragma once

#include <glib.h>

#define PW_EXPORT __attribute__((visibility("default")))

G_BEGIN_DECLS

/* A new connection to the runner, or -1. `flags` are those of socket(), such as SOCK_NONBLOCK. */
PW_EXPORT int pw_shim_connect(int flags);

/* Tells the runner that this process gets no probe. `reason` ends the sentence "the probe is off, since". */
PW_EXPORT void pw_shim_decline(const char *reason);

typedef struct {
    gboolean is_exception;
    const char *domain, *message;
    const char *function, *backtrace; /* NULL: the runner finds them from the native stack */
} PwShimNotice;

/* Sends `notice` at once, from any thread. */
PW_EXPORT void pw_shim_notify(const PwShimNotice *notice);

/* Each step may send a limited number of notices. This starts a new step. */
PW_EXPORT void pw_shim_begin_step(void);

/* Whether a thread of this process other than the caller's is running, or waiting for a disk. */
PW_EXPORT gboolean pw_shim_another_thread_runs(void);

/* Has `take` called on this thread, the toolkit's, each time that the program reaches a woven function. It is
 * called within that function, and sends a JOIN_POINT message. For calls on other threads, the main loop must
 * watch the descriptor that this returns, and call pw_shim_serve_join_point() whenever it is readable. The
 * descriptor is -1 if nothing is woven. */
PW_EXPORT int pw_shim_watch_join_points(void (*take)(guint32 point));
PW_EXPORT void pw_shim_serve_join_point(void);

G_END_DECLS
