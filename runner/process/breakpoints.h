/* Breakpoints in the memory of one traced process. */
#pragma once

#include <glib.h>
#include <sys/types.h>

typedef struct PwBreakpoints PwBreakpoints;

/* For a process that has just loaded a program; or with `parent`, for one that has been forked from that. */
PwBreakpoints *pw_breakpoints_new(pid_t process, const PwBreakpoints *parent);
void pw_breakpoints_free(PwBreakpoints *breakpoints);

/* Sets or lifts the one at `address`. The process need not be stopped. Returns whether that changed anything.
 */
gboolean pw_breakpoints_set(PwBreakpoints *breakpoints, guint64 address, gboolean armed);
void pw_breakpoints_lift_all(PwBreakpoints *breakpoints);

/* If `thread`, which is stopped at a SIGTRAP, has run into one of them, puts it back there and returns that
 * address. Otherwise 0. The breakpoint may have been lifted since. */
guint64 pw_breakpoints_claim(PwBreakpoints *breakpoints, pid_t thread);

/* Takes `thread` past the one that it is at, while no other thread runs. FALSE if it has stopped for another
 * cause instead, which is still to be waited for. */
gboolean pw_breakpoints_pass(PwBreakpoints *breakpoints, pid_t thread, guint64 address);
