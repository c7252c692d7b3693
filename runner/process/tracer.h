/* Following every process and thread of a command with ptrace. They stop only where they start, end, load a
 * program or get a signal, so they run at full speed. The calling process must have one thread. */
#pragma once

#include "base/deadline.h"

#include <sys/types.h>

typedef struct PwTracer PwTracer;

/* How a thread that is stopped at a signal goes on. */
typedef struct {
    int signal;         /* that it gets, or 0 */
    gboolean held;      /* its process is held there for good */
    gboolean under_way; /* the hook has let it go on already */
} PwDelivery;

/* Each is called while the thread or process concerned is stopped, except `ended`. */
typedef struct {
    PwDelivery (*signalled)(pid_t process, pid_t thread, int number, gpointer data);
    void (*forked)(pid_t process, pid_t parent, gpointer data);
    void (*loaded)(pid_t process, gpointer data);
    void (*ending)(pid_t process, gpointer data);
    void (*ended)(pid_t process, int wait_status, gpointer data);
} PwTracerHooks;

PwTracer *pw_tracer_new(const PwTracerHooks *hooks, gpointer data);

/* Kills all that it follows, and waits until that is gone. */
void pw_tracer_free(PwTracer *tracer);

/* Follows `child` and all that it starts from now on. */
gboolean pw_tracer_follow(PwTracer *tracer, pid_t child, GError **error);

/* Call pw_tracer_dispatch(), which does not wait, whenever this is readable. */
int pw_tracer_fd(const PwTracer *tracer);
void pw_tracer_dispatch(PwTracer *tracer);

/* The live processes (pid_t), oldest first. */
GArray *pw_tracer_processes(const PwTracer *tracer);

/* Stops every thread of `process`, and returns those (pid_t) that have stopped by the deadline, oldest first.
 */
GArray *pw_tracer_hold(PwTracer *tracer, pid_t process, PwDeadline deadline);

/* Keeps the other threads of its process from running until the hook that calls this has returned. */
void pw_tracer_interrupt_others(PwTracer *tracer, pid_t thread);

/* Lets it go on, unless it is held for good. */
void pw_tracer_release(PwTracer *tracer, pid_t process);

/* Lets one held thread run, with its other signals dropped, until it faults or the deadline comes.
 * TRUE if it is stopped at a fault. */
gboolean pw_tracer_run_to_fault(PwTracer *tracer, pid_t thread, PwDeadline deadline);
