/* The registers of a stopped, traced thread. All that differs between processors is behind this; on others
 * than x86-64 and AArch64 each call fails. */
#pragma once

#include <glib.h>
#include <sys/types.h>

/* The instruction of a breakpoint, and how far past its start a thread stops. */
extern const struct PwTrap {
    const char *code;
    gsize size, overshoot;
} pw_trap;

/* A signal in a thread's mask. */
#define PW_SIGNAL_BIT(number) (G_GUINT64_CONSTANT(1) << ((number)-1))

/* The address of the next instruction; 0 on failure. */
guint64 pw_registers_pc(pid_t thread);

/* The stack pointer; 0 on failure. */
guint64 pw_registers_stack(pid_t thread);

gboolean pw_registers_jump(pid_t thread, guint64 address);

/* At the first instruction of a function: where it will return to, and the stack pointer then; 0 on failure.
 */
guint64 pw_registers_return_address(pid_t thread, guint64 *stack);

/* The signals that it blocks. These two work on any processor. */
guint64 pw_registers_signal_mask(pid_t thread);
void pw_registers_set_signal_mask(pid_t thread, guint64 mask);

/* A few system calls, such as epoll_wait(), fail when their thread is stopped. This makes one start again. */
void pw_registers_restart_call(pid_t thread);

/* Puts a thread that has called a bad address back into the instruction that made the call. */
gboolean pw_registers_undo_call(pid_t thread);

/* Makes the thread call `function` when it goes on, and return from there to address 0. It uses the stack
 * below `stack`, or below its own frames if that is 0. What the thread was doing is lost. */
gboolean pw_registers_call(pid_t thread, guint64 function, guint64 stack);
