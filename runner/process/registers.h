/* The registers of a stopped, traced thread. All that differs between processors is behind this; on others
 * than x86-64 and AArch64 each call fails. */
#pragma once

#include <glib.h>
#include <sys/types.h>

/* The address of the next instruction; 0 on failure. */
guint64 pw_registers_pc(pid_t thread);

/* The stack pointer; 0 on failure. */
guint64 pw_registers_stack(pid_t thread);

/* Puts a thread that has called a bad address back into the instruction that made the call. */
gboolean pw_registers_undo_call(pid_t thread);

/* Makes the thread call `function` when it goes on, and return from there to address 0. It uses the stack
 * below `stack`, or below its own frames if that is 0. What the thread was doing is lost. */
gboolean pw_registers_call(pid_t thread, guint64 function, guint64 stack);
