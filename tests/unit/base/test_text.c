/* Text in and out: files, carets, printable forms, spelling and durations. */
#include "base/duration.h"
#include "base/error.h"
#include "base/printable.h"
#include "base/spelling.h"
#include "base/textfile.h"

#include <glib/gstdio.h>

static char *read_back(const char *bytes, gssize length, GError **error)
{
    g_autofree char *path = NULL;
    g_close(g_file_open_tmp(NULL, &path, NULL), NULL);
    g_assert_true(g_file_set_contents(path, bytes, length, NULL));
    char *text = pw_textfile_read(path, 1024, error);
    g_unlink(path);
    return text;
}

static void test_line_ends_and_mark(void)
{
    g_autofree char *text = read_back("\xEF\xBB\xBFone\r\ntwo\rthree\n", -1, NULL);
    g_assert_cmpstr(text, ==, "one\ntwo\nthree\n");
}

static void test_refused_files(void)
{
    g_autoptr(GError) latin = NULL;
    g_assert_null(read_back("ok\ncaf\xE9\n", -1, &latin));
    g_assert_true(g_pattern_match_simple("*:2: this is not UTF-8*", latin->message));

    g_autoptr(GError) endless = NULL;
    g_assert_null(pw_textfile_read("/dev/zero", 1024, &endless));
    g_assert_error(endless, PW_ERROR, PW_ERROR_INPUT);

    g_autoptr(GError) directory = NULL;
    g_assert_null(pw_textfile_read("/", 1024, &directory));
    g_assert_error(directory, PW_ERROR, PW_ERROR_INPUT);
}

static void test_caret_counts_characters(void)
{
    g_autofree char *shown = pw_textfile_point("a.spec", "first\n\té bad word\n", 10, 3, "no");
    g_assert_cmpstr(shown, ==, "a.spec:2:4: no\n   é bad word\n     ^~~");
}

static void test_printable(void)
{
    g_autofree char *line = pw_printable_line("a\nb\x1b[0m\xff");
    g_assert_cmpstr(line, ==, "a b\uFFFD[0m\uFFFD");
    g_autoptr(GString) quoted = g_string_new(NULL);
    pw_printable_quote(quoted, "\"é\"\\\n\x1b");
    g_assert_cmpstr(quoted->str, ==, "\"\\\"é\\\"\\\\\\n\\u001b\"");
}

static void test_spelling(void)
{
    const char *const words[] = {"contains", "above", "below", NULL};
    g_assert_cmpstr(pw_spelling_nearest("contain", words), ==, "contains");
    g_assert_cmpstr(pw_spelling_nearest("ABVOE", words), ==, "above");
    g_assert_null(pw_spelling_nearest("rectangle", words));
}

static void test_durations(void)
{
    GTimeSpan span = 0;
    g_assert_true(pw_duration_parse(" 1.5 M", &span, NULL));
    g_autofree char *text = pw_duration_format(span);
    g_assert_cmpstr(text, ==, "90s");
    const char *const bad[] = {"", "s", "-1s", "1e3s", "2 days", "nan", "721h"};
    for (gsize i = 0; i < G_N_ELEMENTS(bad); i++) {
        g_assert_false(pw_duration_parse(bad[i], &span, NULL));
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/textfile/line-ends-and-mark", test_line_ends_and_mark);
    g_test_add_func("/textfile/refused", test_refused_files);
    g_test_add_func("/textfile/caret", test_caret_counts_characters);
    g_test_add_func("/printable", test_printable);
    g_test_add_func("/spelling", test_spelling);
    g_test_add_func("/duration", test_durations);
    return g_test_run();
}
