#include "base/deadline.h"

#include <errno.h>
#include <poll.h>

PwDeadline pw_deadline_after(GTimeSpan span)
{
    return (PwDeadline){.at = g_get_monotonic_time() + span, .cancel = {-1, -1}};
}

PwDeadline pw_deadline_within(PwDeadline outer, GTimeSpan span)
{
    gint64 at = g_get_monotonic_time() + span;
    outer.at = MIN(outer.at, at);
    return outer;
}

PwWait pw_deadline_poll(PwDeadline deadline, int fd, short events)
{
    struct pollfd fds[] = {{fd, events, 0}, {deadline.cancel[0], POLLIN, 0}, {deadline.cancel[1], POLLIN, 0}};
    int ready = 0;
    do {
        gint64 left = deadline.at - g_get_monotonic_time();
        left = MAX(left, 0);
        struct timespec timeout = {left / PW_SECONDS, left % PW_SECONDS * 1000};
        ready = ppoll(fds, G_N_ELEMENTS(fds), &timeout, NULL);
    } while (ready < 0 && errno == EINTR);
    if (fds[1].revents || fds[2].revents) {
        return PW_WAIT_CANCELLED;
    }
    return ready > 0 ? PW_WAIT_READY : PW_WAIT_TIMEOUT;
}

PwWait pw_deadline_check(PwDeadline deadline)
{
    if (pw_deadline_poll(pw_deadline_within(deadline, 0), -1, 0) == PW_WAIT_CANCELLED) {
        return PW_WAIT_CANCELLED;
    }
    return g_get_monotonic_time() < deadline.at ? PW_WAIT_READY : PW_WAIT_TIMEOUT;
}
