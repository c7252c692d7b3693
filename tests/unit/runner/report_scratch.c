#include "report_scratch.h"

#include "base/error.h"
#include "runner/report/directory.h"

#include <unistd.h>

static void run_in_scratch(gconstpointer test)
{
    g_autofree char *scratch = g_dir_make_tmp("panewalk-test-XXXXXX", NULL);
    g_assert_cmpint(chdir(scratch), ==, 0);
    ((void (*)(void))test)();
    g_assert_cmpint(chdir("/"), ==, 0);
    g_assert_true(pw_directory_remove(scratch, NULL));
}

void scratch_add_test(const char *path, void (*test)(void))
{
    g_test_add_data_func(path, (gconstpointer)test, run_in_scratch);
}

void scratch_write(const char *path, const char *text)
{
    g_autofree char *folder = g_path_get_dirname(path);
    g_assert_cmpint(g_mkdir_with_parents(folder, 0777), ==, 0);
    /* GLib 2.74 does not truncate a file that it writes in place. */
    unlink(path);
    g_assert_true(g_file_set_contents_full(path, text, -1, G_FILE_SET_CONTENTS_NONE, 0666, NULL));
}

char *scratch_read(const char *path)
{
    g_autoptr(GError) error = NULL;
    char *text = NULL;
    g_file_get_contents(path, &text, NULL, &error);
    g_assert_no_error(error);
    return text;
}

void scratch_assert_text(const char *path, const char *expected)
{
    g_autofree char *text = scratch_read(path);
    g_assert_cmpstr(text, ==, expected);
}

void scratch_assert_error(GError **error, int code, const char *pattern)
{
    g_assert_error(*error, PW_ERROR, code);
    if (!g_pattern_match_simple(pattern, (*error)->message)) {
        g_assert_cmpstr((*error)->message, ==, pattern);
    }
    g_clear_error(error);
}
