/* Telling whether the program is at work on another thread. */
#include "capture/probes/services.h"

#include <dirent.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static gboolean is_running(DIR *threads, const char *thread)
{
    char text[NAME_MAX + sizeof "/stat"];
    snprintf(text, sizeof text, "%s/stat", thread);
    int fd = *thread == '.' ? -1 : openat(dirfd(threads), text, O_RDONLY | O_CLOEXEC);
    if (fd < 0) {
        return FALSE;
    }
    ssize_t length = read(fd, text, 64);
    close(fd);
    text[MAX(length, 0)] = '\0';
    const char *name_end = strrchr(text, ')');
    return name_end && (strncmp(name_end, ") R", 3) == 0 || strncmp(name_end, ") D", 3) == 0);
}

gboolean pw_shim_another_thread_runs(void)
{
    DIR *threads = opendir("/proc/self/task");
    if (!threads) {
        return FALSE;
    }
    /* In a namespace /proc may number this thread otherwise than gettid() does, so it is counted too. */
    int running = 0;
    for (const struct dirent *entry = readdir(threads); entry && running < 2; entry = readdir(threads)) {
        running += is_running(threads, entry->d_name);
    }
    closedir(threads);
    return running > 1;
}
