/* The guard of `panewalk exec`:  panewalk-guard PARENT_ID COMMAND...
 * It runs the command, and ends all that the command has started when that ends or the parent does. It does
 * not trace, so that the command can be a debugger, or panewalk again. */
#include "base/error.h"
#include "runner/process/follow.h"
#include "runner/process/procfs.h"

#include <stdio.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

static void kill_children(void)
{
    g_autoptr(GDir) processes = g_dir_open("/proc", 0, NULL);
    for (const char *name = g_dir_read_name(processes); name; name = g_dir_read_name(processes)) {
        pid_t pid = (pid_t)g_ascii_strtoll(name, NULL, 10);
        g_autofree char *status = pid > 0 ? pw_procfs_read(pid, "status") : NULL;
        if (status && (pid_t)pw_procfs_field(status, "PPid", 10) == getpid()) {
            /* The keeper of another panewalk has files to remove. */
            kill(pid, g_str_has_prefix(status, "Name:\tpanewalk-keeper\n") ? SIGTERM : SIGKILL);
        }
    }
}

int main(int argc, char **argv)
{
    sigset_t orphaned;
    sigemptyset(&orphaned);
    sigaddset(&orphaned, PW_FOLLOW_ORPHANED);
    sigprocmask(SIG_BLOCK, &orphaned, NULL);
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    prctl(PR_SET_PDEATHSIG, PW_FOLLOW_ORPHANED);
    if (argc < 3 || g_ascii_strtoll(argv[1], NULL, 10) != getppid()) {
        g_printerr("panewalk-guard is started by panewalk\n");
        return PW_ERROR_INPUT;
    }
    g_autoptr(GError) error = NULL;
    int status = pw_follow(argv + 2, environ, &error);
    if (error) {
        fprintf(stderr, "panewalk: %s\n", error->message);
        return (int)pw_error_status(error);
    }
    /* The children of each that ends become this process's own. */
    for (pid_t ended = waitpid(-1, NULL, WNOHANG); ended >= 0; ended = waitpid(-1, NULL, WNOHANG)) {
        if (ended == 0) {
            kill_children();
            wait(NULL);
        }
    }
    return status;
}
