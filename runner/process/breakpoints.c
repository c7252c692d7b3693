#include "runner/process/breakpoints.h"

#include "runner/desktop/spawn.h"
#include "runner/process/registers.h"

#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <sys/ptrace.h>
#include <sys/wait.h>
#include <unistd.h>

typedef struct {
    guint64 address;
    char original[sizeof(guint32)];
    gboolean armed;
} Breakpoint;

struct PwBreakpoints {
    int memory;
    GHashTable
        *all; /* address -> Breakpoint; those that are lifted stay, for threads that have just hit them */
};

PwBreakpoints *pw_breakpoints_new(pid_t process, const PwBreakpoints *parent)
{
    g_autofree char *path = g_strdup_printf("/proc/%d/mem", process);
    PwBreakpoints *breakpoints = g_new(PwBreakpoints, 1);
    *breakpoints = (PwBreakpoints){open(path, O_RDWR | O_CLOEXEC),
                                   g_hash_table_new_full(g_int64_hash, g_int64_equal, NULL, g_free)};
    g_autoptr(GList) inherited = parent ? g_hash_table_get_values(parent->all) : NULL;
    for (const GList *item = inherited; item; item = item->next) {
        Breakpoint *copy = g_memdup2(item->data, sizeof *copy);
        g_hash_table_insert(breakpoints->all, &copy->address, copy);
    }
    return breakpoints;
}

void pw_breakpoints_free(PwBreakpoints *breakpoints)
{
    pw_fd_clear(&breakpoints->memory);
    g_hash_table_unref(breakpoints->all);
    g_free(breakpoints);
}

static void patch(const PwBreakpoints *breakpoints, Breakpoint *breakpoint, gboolean armed)
{
    const void *code = armed ? pw_trap.code : breakpoint->original;
    if (pwrite(breakpoints->memory, code, pw_trap.size, (off_t)breakpoint->address) > 0) {
        breakpoint->armed = armed;
    }
}

void pw_breakpoints_set(PwBreakpoints *breakpoints, guint64 address, gboolean armed)
{
    Breakpoint *breakpoint = g_hash_table_lookup(breakpoints->all, &address);
    Breakpoint fresh = {.address = address};
    /* A trap of the program's own must stay a crash. */
    if (!breakpoint && armed &&
        pread(breakpoints->memory, fresh.original, pw_trap.size, (off_t)address) > 0 &&
        memcmp(fresh.original, pw_trap.code, pw_trap.size) != 0) {
        breakpoint = g_memdup2(&fresh, sizeof fresh);
        g_hash_table_insert(breakpoints->all, &breakpoint->address, breakpoint);
    }
    if (breakpoint && breakpoint->armed != armed) {
        patch(breakpoints, breakpoint, armed);
    }
}

void pw_breakpoints_lift_all(PwBreakpoints *breakpoints)
{
    g_autoptr(GList) all = g_hash_table_get_values(breakpoints->all);
    for (const GList *item = all; item; item = item->next) {
        patch(breakpoints, item->data, FALSE);
    }
}

void pw_breakpoints_forget(PwBreakpoints *breakpoints, guint64 start, guint64 end)
{
    GHashTableIter all;
    g_hash_table_iter_init(&all, breakpoints->all);
    for (const guint64 *address = NULL; g_hash_table_iter_next(&all, (gpointer *)&address, NULL);) {
        if (*address >= start && *address < end) {
            g_hash_table_iter_remove(&all);
        }
    }
}

guint64 pw_breakpoints_claim(PwBreakpoints *breakpoints, pid_t thread)
{
    siginfo_t details = {0};
    ptrace(PTRACE_GETSIGINFO, thread, NULL, &details);
    guint64 address = pw_registers_pc(thread) - pw_trap.overshoot;
    Breakpoint *breakpoint = details.si_code > 0 ? g_hash_table_lookup(breakpoints->all, &address) : NULL;
    if (!breakpoint || !pw_registers_jump(thread, address)) {
        return 0;
    }
    /* A child's memory may be older than the table that it got from its parent. */
    if (!breakpoint->armed) {
        patch(breakpoints, breakpoint, FALSE);
    }
    return address;
}

/* Runs one instruction. An interruption that was asked for earlier stops the thread before that. */
static gboolean step(pid_t thread)
{
    siginfo_t stop = {0};
    gboolean trapped = FALSE;
    do {
        trapped = ptrace(PTRACE_SINGLESTEP, thread, NULL, NULL) == 0 &&
                  waitid(P_PID, thread, &stop, WSTOPPED | WEXITED | WNOWAIT | __WALL) == 0 &&
                  stop.si_code == CLD_TRAPPED &&
                  (stop.si_status == SIGTRAP || stop.si_status == (SIGTRAP | PTRACE_EVENT_STOP << 8)) &&
                  waitpid(thread, NULL, __WALL) == thread;
    } while (trapped && stop.si_status != SIGTRAP);
    return trapped;
}

gboolean pw_breakpoints_pass(PwBreakpoints *breakpoints, pid_t thread, guint64 address)
{
    Breakpoint *breakpoint = g_hash_table_lookup(breakpoints->all, &address);
    if (!breakpoint || !breakpoint->armed) {
        return TRUE;
    }
    /* Other signals wait. The kernel would take the handler from a fault that is blocked. */
    guint64 mask = pw_registers_signal_mask(thread);
    guint64 faults = PW_SIGNAL_BIT(SIGTRAP) | PW_SIGNAL_BIT(SIGSEGV) | PW_SIGNAL_BIT(SIGBUS) |
                     PW_SIGNAL_BIT(SIGILL) | PW_SIGNAL_BIT(SIGFPE);
    pw_registers_set_signal_mask(thread, mask | ~faults);
    patch(breakpoints, breakpoint, FALSE);
    gboolean passed = step(thread);
    patch(breakpoints, breakpoint, TRUE);
    pw_registers_set_signal_mask(thread, mask);
    return passed;
}
