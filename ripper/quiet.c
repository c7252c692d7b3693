#include "ripper/quiet.h"

#include <fcntl.h>
#include <string.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

static gboolean read_at(const char *folder, const char *name, off_t offset, void *buffer, gsize size)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    int fd = open(path, O_RDONLY | O_CLOEXEC);
    if (fd < 0) {
        return FALSE;
    }
    gssize length = pread(fd, buffer, size, offset);
    close(fd);
    return length > 0;
}

static void scan_thread(const char *folder, PwActivity *activity)
{
    char status[128] = "";
    char times[64] = "";
    if (read_at(folder, "stat", 0, status, sizeof status - 1)) {
        const char *name_end = strrchr(status, ')');
        activity->running |= name_end && name_end[1] && (name_end[2] == 'R' || name_end[2] == 'D');
    }
    if (read_at(folder, "schedstat", 0, times, sizeof times - 1)) {
        activity->run_time += g_ascii_strtoull(times, NULL, 10);
    }
}

/* The timeout, in milliseconds, of the call that the main thread sleeps in; negative if it has none. */
static gint64 sleep_timeout(const char *folder)
{
    char line[256] = "";
    if (!read_at(folder, "syscall", 0, line, sizeof line - 1) || !g_ascii_isdigit(line[0])) {
        return -1;
    }
    char *at = line;
    guint64 call = g_ascii_strtoull(at, &at, 10);
    guint64 arguments[4];
    for (gsize i = 0; i < G_N_ELEMENTS(arguments); i++) {
        arguments[i] = g_ascii_strtoull(at, &at, 16);
    }
    struct timespec timeout = {0};
    switch (call) {
#ifdef SYS_poll
    case SYS_poll:
        return (gint32)arguments[2];
    case SYS_epoll_wait:
#endif
    case SYS_epoll_pwait:
        return (gint32)arguments[3];
    case SYS_ppoll:
        if (!arguments[2] || !read_at(folder, "mem", (off_t)arguments[2], &timeout, sizeof timeout)) {
            return -1;
        }
        return timeout.tv_sec ? -1 : timeout.tv_nsec / 1000000;
    default:
        return -1;
    }
}

PwActivity pw_quiet_scan(const GArray *pids, GTimeSpan horizon)
{
    PwActivity activity = {0};
    for (guint i = 0; i < pids->len; i++) {
        g_autofree char *process = g_strdup_printf("/proc/%d", g_array_index(pids, pid_t, i));
        g_autofree char *tasks = g_build_filename(process, "task", NULL);
        g_autoptr(GDir) threads = g_dir_open(tasks, 0, NULL);
        const char *thread = NULL;
        while (threads && (thread = g_dir_read_name(threads))) {
            g_autofree char *folder = g_build_filename(tasks, thread, NULL);
            scan_thread(folder, &activity);
        }
        gint64 timeout = sleep_timeout(process);
        activity.timer_due |= timeout >= 0 && timeout <= horizon / G_TIME_SPAN_MILLISECOND;
    }
    return activity;
}
