#include "runner/process/registers.h"

#include <errno.h>
#include <sys/ptrace.h>
#include <sys/user.h>

guint64 pw_registers_signal_mask(pid_t thread)
{
    guint64 mask = 0;
    ptrace(PTRACE_GETSIGMASK, thread, sizeof mask, &mask);
    return mask;
}

void pw_registers_set_signal_mask(pid_t thread, guint64 mask)
{
    ptrace(PTRACE_SETSIGMASK, thread, sizeof mask, &mask);
}

void pw_registers_restart_call(G_GNUC_UNUSED pid_t thread)
{
#ifdef __x86_64__
    /* The kernel's ERESTARTNOHAND, which a signal's handler turns into EINTR again. */
    const long restart = -514;
    if (ptrace(PTRACE_PEEKUSER, thread, offsetof(struct user_regs_struct, orig_rax), NULL) >= 0 &&
        ptrace(PTRACE_PEEKUSER, thread, offsetof(struct user_regs_struct, rax), NULL) == -EINTR) {
        ptrace(PTRACE_POKEUSER, thread, offsetof(struct user_regs_struct, rax), restart);
    }
#endif
}

#if defined(__x86_64__) || defined(__aarch64__)

#include <elf.h>
#include <sys/uio.h>

#define RED_ZONE 256
#define STACK_ALIGNMENT 16

typedef struct user_regs_struct Registers;

static gboolean transfer(int request, pid_t thread, Registers *registers)
{
    return ptrace(request, thread, NT_PRSTATUS, &(struct iovec){registers, sizeof *registers}) == 0;
}

static guint64 free_stack(guint64 top)
{
    return (top - RED_ZONE) / STACK_ALIGNMENT * STACK_ALIGNMENT;
}

#ifdef __x86_64__

#define PC rip
#define SP rsp

const struct PwTrap pw_trap = {"\xCC", 1, 1};

static guint64 pop_return_address(pid_t thread, Registers *registers)
{
    registers->rsp += sizeof(guint64);
    return ptrace(PTRACE_PEEKDATA, thread, registers->rsp - sizeof(guint64), NULL);
}

static gboolean prepare_call(pid_t thread, Registers *registers, guint64 stack)
{
    registers->rsp = free_stack(stack ? stack : registers->rsp) - sizeof(guint64);
    /* Or the kernel would step back, to restart the system call that the thread was in. */
    registers->orig_rax = G_MAXUINT64;
    return ptrace(PTRACE_POKEDATA, thread, registers->rsp, NULL) == 0;
}

#else

#define PC pc
#define SP sp
#define LINK_REGISTER 30

const struct PwTrap pw_trap = {"\x00\x00\x20\xD4", 4, 0};

static guint64 pop_return_address(G_GNUC_UNUSED pid_t thread, Registers *registers)
{
    return registers->regs[LINK_REGISTER];
}

static gboolean prepare_call(pid_t thread, Registers *registers, guint64 stack)
{
    int no_system_call = -1;
    registers->sp = free_stack(stack ? stack : registers->sp);
    registers->regs[LINK_REGISTER] = 0;
    return ptrace(PTRACE_SETREGSET, thread, NT_ARM_SYSTEM_CALL,
                  &(struct iovec){&no_system_call, sizeof(int)}) == 0;
}

#endif

guint64 pw_registers_pc(pid_t thread)
{
    Registers registers = {0};
    return transfer(PTRACE_GETREGSET, thread, &registers) ? registers.PC : 0;
}

guint64 pw_registers_stack(pid_t thread)
{
    Registers registers = {0};
    return transfer(PTRACE_GETREGSET, thread, &registers) ? registers.SP : 0;
}

gboolean pw_registers_jump(pid_t thread, guint64 address)
{
    Registers registers = {0};
    if (!transfer(PTRACE_GETREGSET, thread, &registers)) {
        return FALSE;
    }
    registers.PC = address;
    return transfer(PTRACE_SETREGSET, thread, &registers);
}

guint64 pw_registers_return_address(pid_t thread, guint64 *stack)
{
    Registers registers = {0};
    guint64 address =
        transfer(PTRACE_GETREGSET, thread, &registers) ? pop_return_address(thread, &registers) : 0;
    *stack = registers.SP;
    return address;
}

gboolean pw_registers_undo_call(pid_t thread)
{
    Registers registers = {0};
    if (!transfer(PTRACE_GETREGSET, thread, &registers)) {
        return FALSE;
    }
    registers.PC = pop_return_address(thread, &registers) - 1;
    return transfer(PTRACE_SETREGSET, thread, &registers);
}

gboolean pw_registers_call(pid_t thread, guint64 function, guint64 stack)
{
    Registers registers = {0};
    if (!transfer(PTRACE_GETREGSET, thread, &registers) || !prepare_call(thread, &registers, stack)) {
        return FALSE;
    }
    registers.PC = function;
    return transfer(PTRACE_SETREGSET, thread, &registers);
}

#else

const struct PwTrap pw_trap = {"", 0, 0};

gboolean pw_registers_jump(G_GNUC_UNUSED pid_t thread, G_GNUC_UNUSED guint64 address)
{
    return FALSE;
}

guint64 pw_registers_return_address(G_GNUC_UNUSED pid_t thread, guint64 *stack)
{
    *stack = 0;
    return 0;
}

guint64 pw_registers_pc(G_GNUC_UNUSED pid_t thread)
{
    return 0;
}

guint64 pw_registers_stack(G_GNUC_UNUSED pid_t thread)
{
    return 0;
}

gboolean pw_registers_undo_call(G_GNUC_UNUSED pid_t thread)
{
    return FALSE;
}

gboolean pw_registers_call(G_GNUC_UNUSED pid_t thread, G_GNUC_UNUSED guint64 function,
                           G_GNUC_UNUSED guint64 stack)
{
    return FALSE;
}

#endif
