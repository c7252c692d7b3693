#include "runner/desktop/tree.h"

#include "base/error.h"
#include "runner/desktop/spawn.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <unistd.h>

static gboolean copy_file(const char *from, const char *to, const struct stat *status)
{
    g_auto(PwFd) source = open(from, O_RDONLY | O_CLOEXEC);
    if (source < 0) {
        return FALSE;
    }
    mode_t mode = (status->st_mode & ACCESSPERMS) | S_IRUSR | S_IWUSR;
    g_auto(PwFd) target = open(to, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
    if (target < 0) {
        return FALSE;
    }
    ssize_t copied = 0;
    do {
        copied = sendfile(target, source, NULL, G_MAXINT32);
    } while (copied > 0);
    return copied == 0 && futimens(target, (struct timespec[]){status->st_atim, status->st_mtim}) == 0;
}

static gboolean copy_entry(const char *from, const char *to, GError **error)
{
    struct stat status;
    gboolean done = lstat(from, &status) == 0;
    if (done && S_ISDIR(status.st_mode)) {
        if (mkdir(to, (status.st_mode & ACCESSPERMS) | S_IRWXU) == 0) {
            return pw_tree_copy(from, to, error);
        }
        done = FALSE;
    } else if (done && S_ISLNK(status.st_mode)) {
        g_autofree char *target = g_file_read_link(from, NULL);
        done = target && symlink(target, to) == 0;
    } else if (done && S_ISREG(status.st_mode)) {
        done = copy_file(from, to, &status);
    }
    return done || pw_error_set(error, PW_ERROR_INPUT, "cannot copy %s: %s", from, g_strerror(errno));
}

gboolean pw_tree_copy(const char *from, const char *to, GError **error)
{
    g_autoptr(GDir) folder = g_dir_open(from, 0, error);
    if (!folder) {
        return FALSE;
    }
    for (const char *name = g_dir_read_name(folder); name; name = g_dir_read_name(folder)) {
        g_autofree char *source = g_build_filename(from, name, NULL);
        g_autofree char *target = g_build_filename(to, name, NULL);
        /* A folder may hold the place that it is copied to. */
        if (!pw_tree_holds(source, to) && !copy_entry(source, target, error)) {
            return FALSE;
        }
    }
    return TRUE;
}

static void remove_at(int parent, const char *name)
{
    if (unlinkat(parent, name, 0) == 0 || errno != EISDIR) {
        return;
    }
    fchmodat(parent, name, S_IRWXU, 0);
    int fd = openat(parent, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    DIR *folder = fd >= 0 ? fdopendir(fd) : NULL;
    if (!folder) {
        return;
    }
    for (const struct dirent *entry = readdir(folder); entry; entry = readdir(folder)) {
        if (!g_str_equal(entry->d_name, ".") && !g_str_equal(entry->d_name, "..")) {
            remove_at(fd, entry->d_name);
        }
    }
    closedir(folder);
    unlinkat(parent, name, AT_REMOVEDIR);
}

void pw_tree_remove(const char *path)
{
    remove_at(AT_FDCWD, path);
}

gboolean pw_tree_holds(const char *folder, const char *path)
{
    size_t length = g_str_equal(folder, "/") ? 0 : strlen(folder);
    return strncmp(folder, path, length) == 0 && (path[length] == '/' || path[length] == '\0');
}
