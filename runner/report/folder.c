#include "runner/report/folder.h"

#include "base/error.h"
#include "base/printable.h"
#include "capture/state/json.h"
#include "runner/journal/journal.h"
#include "runner/report/screenshot.h"

#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

#define HOME "home"
#define STATE "state.json"
#define LOG "log"
#define BACKTRACE "backtrace"

char *pw_folder_path(const char *run_dir, const char *id, const char *name)
{
    return g_build_filename(run_dir, PW_FOLDER_PARENT, id, name, NULL);
}

static char *format_repro(const PwFinding *finding)
{
    g_autofree char *title =
        g_strdup_printf("%s %s: %s", pw_finding_topic(finding), finding->id, finding->message);
    g_autofree char *comment = pw_printable_line(title);
    GString *out = g_string_new(NULL);
    g_string_printf(out, "# %s\n%s", comment, finding->header);
    if (!g_str_has_suffix(out->str, "\n")) {
        g_string_append_c(out, '\n');
    }
    for (char **step = finding->steps; *step; step++) {
        g_string_append_printf(out, "%s\n", *step);
    }
    return g_string_free(out, FALSE);
}

/* With no `text` it does nothing. */
static gboolean write_text(const char *folder, const char *name, const char *text, GError **error)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    return !text || g_file_set_contents_full(path, text, -1, G_FILE_SET_CONTENTS_CONSISTENT, 0666, error);
}

static gboolean refuse(const char *verb, const char *path, GError **error)
{
    return pw_error_set(error, PW_ERROR_UNTESTED, "cannot %s %s: %s", verb, path, g_strerror(errno));
}

gboolean pw_folder_write(const char *run_dir, const PwFinding *finding, const PwEvidence *evidence,
                         GError **error)
{
    g_autofree char *folder = pw_folder_path(run_dir, finding->id, NULL);
    if (g_mkdir_with_parents(folder, 0777) != 0) {
        return refuse("make", folder, error);
    }
    g_autofree char *repro = format_repro(finding);
    g_autofree char *state = evidence->state ? pw_state_to_json(evidence->state) : NULL;
    g_autofree char *log = evidence->log ? pw_printable_lines(evidence->log) : NULL;
    g_autofree char *backtrace = evidence->backtrace ? pw_printable_lines(evidence->backtrace) : NULL;
    g_autofree char *screenshot = g_build_filename(folder, PW_FOLDER_SCREENSHOT, NULL);
    return write_text(folder, PW_FOLDER_REPRO, repro, error) && write_text(folder, STATE, state, error) &&
           write_text(folder, LOG, log, error) && write_text(folder, BACKTRACE, backtrace, error) &&
           (!evidence->picture || pw_screenshot_save(screenshot, evidence->picture, evidence->marks, error));
}

static gboolean copy_file(const char *from, const char *to, mode_t mode, GError **error)
{
    g_autoptr(GMappedFile) file = g_mapped_file_new(from, FALSE, error);
    return file && g_file_set_contents_full(to, g_mapped_file_get_contents(file),
                                            (gssize)g_mapped_file_get_length(file), G_FILE_SET_CONTENTS_NONE,
                                            (int)(mode & ACCESSPERMS), error);
}

static gboolean copy_directory(const char *from, const char *to, const char *twin, GError **error);

static gboolean copy_entry(const char *from, const char *to, const char *twin, GError **error)
{
    struct stat info;
    if (lstat(from, &info) != 0) {
        return refuse("read", from, error);
    }
    if (S_ISDIR(info.st_mode)) {
        return pw_journal_exists(from) || copy_directory(from, to, twin, error);
    }
    if (S_ISLNK(info.st_mode)) {
        g_autofree char *target = g_file_read_link(from, error);
        return target && (symlink(target, to) == 0 || refuse("make", to, error));
    }
    /* Sockets, pipes and devices have no content to keep. */
    return !S_ISREG(info.st_mode) || (twin && link(twin, to) == 0) ||
           copy_file(from, to, info.st_mode, error);
}

static gboolean copy_directory(const char *from, const char *to, const char *twin, GError **error)
{
    g_autoptr(GDir) entries = g_dir_open(from, 0, error);
    gboolean is_copied = entries && (mkdir(to, 0777) == 0 || refuse("make", to, error));
    for (const char *name = NULL; is_copied && (name = g_dir_read_name(entries));) {
        g_autofree char *source = g_build_filename(from, name, NULL);
        g_autofree char *target = g_build_filename(to, name, NULL);
        g_autofree char *same = twin ? g_build_filename(twin, name, NULL) : NULL;
        is_copied = copy_entry(source, target, same, error);
    }
    return is_copied;
}

gboolean pw_folder_seed_home(const char *run_dir, const char *id, const char *seed, const char *twin,
                             GError **error)
{
    g_autofree char *home = pw_folder_path(run_dir, id, HOME);
    g_autofree char *twin_home = twin ? pw_folder_path(run_dir, twin, HOME) : NULL;
    return g_file_test(home, G_FILE_TEST_EXISTS) || copy_directory(seed, home, twin_home, error);
}

char **pw_folder_list(const char *run_dir, const char *id)
{
    static const char *const names[] = {PW_FOLDER_REPRO, PW_FOLDER_SCREENSHOT, STATE, LOG, BACKTRACE, HOME};
    g_autoptr(GStrvBuilder) present = g_strv_builder_new();
    for (gsize i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autofree char *path = pw_folder_path(run_dir, id, names[i]);
        if (g_file_test(path, G_FILE_TEST_EXISTS)) {
            g_strv_builder_add(present, names[i]);
        }
    }
    return g_strv_builder_end(present);
}
