/* The weaver for native code, in the supervisor. It stops a thread at the entry of a woven function and where
 * that returns, and has the shim take a snapshot there. */
#pragma once

#include "runner/process/tracer.h"

typedef struct PwWeaver PwWeaver;

/* `functions` is the value of PW_PROTOCOL_WEAVE. */
PwWeaver *pw_weaver_new(PwTracer *tracer, const char *functions);

/* Lifts every breakpoint. */
void pw_weaver_free(PwWeaver *weaver);

/* These three follow the tracer's hooks. */
void pw_weaver_forked(PwWeaver *weaver, pid_t process, pid_t parent);
void pw_weaver_loaded(PwWeaver *weaver, pid_t process);
void pw_weaver_ended(PwWeaver *weaver, pid_t process);

/* Whether the SIGTRAP that `thread` is stopped at is the weaver's. If so, `delivery` says how it goes on. */
gboolean pw_weaver_trapped(PwWeaver *weaver, pid_t process, pid_t thread, PwDelivery *delivery);

/* Starts a new step, and returns the points (au) that were reached in the last one with no snapshot taken. */
GVariant *pw_weaver_renew(PwWeaver *weaver);

/* The functions that the processes with windows have (au), and the nearest names to each of the others (as).
 */
GVariant *pw_weaver_survey(PwWeaver *weaver);
