/* Waiting for an event: every wait has a time limit, and can be called off. */
#pragma once

#include <glib.h>

#define PW_MS ((GTimeSpan)1000)
#define PW_SECONDS ((GTimeSpan)1000000)

typedef struct {
    gint64 at;     /* on the clock of g_get_monotonic_time() */
    int cancel[2]; /* descriptors that end the wait by becoming readable, or -1; never read here */
} PwDeadline;

typedef enum {
    PW_WAIT_READY,
    PW_WAIT_TIMEOUT,
    PW_WAIT_CANCELLED,
} PwWait;

/* A deadline `span` from now that nothing cancels. */
PwDeadline pw_deadline_after(GTimeSpan span);

/* `outer`, brought forward to `span` from now if that is sooner. */
PwDeadline pw_deadline_within(PwDeadline outer, GTimeSpan span);

/* Waits until `fd` has one of poll's `events`, or hangs up. With `fd` -1 only the deadline ends the wait. */
PwWait pw_deadline_poll(PwDeadline deadline, int fd, short events);

/* Without waiting: PW_WAIT_READY while the deadline is neither cancelled nor passed. */
PwWait pw_deadline_check(PwDeadline deadline);
