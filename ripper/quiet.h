/* Telling from /proc whether processes that carry no probe have work to do. */
#pragma once

#include <glib.h>

typedef struct {
    gboolean running;   /* a thread is on a processor, waits for one, or waits for the disk */
    gboolean timer_due; /* a main thread sleeps with a short timeout */
    guint64 run_time;   /* of all threads together; it stands still while they all sleep */
} PwActivity;

/* What the processes `pids` (pid_t) are doing. One that has ended, or cannot be read, counts as quiet. A
 * timeout of up to `horizon` is a short one. */
PwActivity pw_quiet_scan(const GArray *pids, GTimeSpan horizon);
