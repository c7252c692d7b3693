#include "base/error.h"
#include "suites/inputs.h"

#include <glib/gstdio.h>
#include <string.h>

static GPtrArray *load(const char *content, GError **error)
{
    g_autofree char *path = NULL;
    g_assert_true(g_close(g_file_open_tmp("XXXXXX-inputs.txt", &path, NULL), NULL));
    g_assert_true(g_file_set_contents_full(path, content, -1, G_FILE_SET_CONTENTS_NONE, 0600, NULL));
    GPtrArray *texts = pw_inputs_load(path, error);
    g_unlink(path);
    return texts;
}

/* `expected` is the user's texts, each followed by "|". */
static void assert_texts(const char *content, const char *expected)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) texts = load(content, &error);
    g_assert_no_error(error);
    g_autoptr(GString) joined = g_string_new(NULL);
    for (guint i = 0; !g_str_equal(texts->pdata[i], "pane"); i++) {
        g_string_append_printf(joined, "%s|", (char *)texts->pdata[i]);
    }
    g_assert_cmpstr(joined->str, ==, expected);
}

static void assert_refused(const char *content, const char *part)
{
    g_autoptr(GError) error = NULL;
    g_assert_null(load(content, &error));
    g_assert_error(error, PW_ERROR, PW_ERROR_INPUT);
    if (!strstr(error->message, part)) {
        g_error("no \"%s\" in: %s", part, error->message);
    }
}

static void test_built_in(void)
{
    static const char *const kinds[] = {
        "^-\\d+$",
        "^\\d+\\.\\d+$",
        "^0$",
        "^$",
        "^[^/]{300}$",
        "^[[:punct:]]{10,}$",
        "^{home}/sample\\.txt$",
        "^{home}/missing",
        "^'$",
        "^\"$",
        "%s.*%n",
        "<b>",
        "\\p{Arabic}",
        "\\p{Mn}",
        "^\\d{20}$",
    };
    g_autoptr(GPtrArray) texts = pw_inputs_load(NULL, NULL);
    g_assert_true(g_regex_match_simple("^[a-z]{2,8}$", texts->pdata[0], 0, 0));
    for (gsize kind = 0; kind < G_N_ELEMENTS(kinds); kind++) {
        guint matches = 0;
        for (guint i = 0; i < texts->len; i++) {
            matches += g_regex_match_simple(kinds[kind], texts->pdata[i], 0, 0);
        }
        g_test_message("%s", kinds[kind]);
        g_assert_cmpuint(matches, ==, 1);
    }
}

static void test_format(void)
{
    assert_texts("one\n\n# a comment\n  two words \t\nC:\\new #1\nit's \"so\"",
                 "one|two words|C:\\new #1|it's \"so\"|");
    assert_texts("\"\"\n \" padded \" \n\"#1\"\n\"\\\"\"\n", "| padded |#1|\"|");
    assert_texts("\"a\\tb\\nc\\r\\\\ \\u00E9\\u202e\\u202c\"\n", "a\tb\nc\r\\ \u00e9\u202e\u202c|");
    assert_texts("\xEF\xBB\xBFone\r\n\r\n\"two\"\r\nthree\r", "one|two|three|");
}

static void test_no_text_twice(void)
{
    g_autoptr(GPtrArray) built_in = pw_inputs_load(NULL, NULL);
    g_autoptr(GPtrArray) texts = load("0\nnew\n\"new\"\n", NULL);
    g_assert_cmpuint(texts->len, ==, built_in->len + 1);
    g_assert_cmpstr(texts->pdata[0], ==, "0");
}

static void test_bad_files(void)
{
    assert_refused("fine\n\"open\n\"", "inputs.txt:2:1: this quote is not closed");
    assert_refused("\"", "inputs.txt:1:1: this quote is not closed");
    assert_refused("\"a\" b", "inputs.txt:1:4: text after the closing quote");
    assert_refused("\n\n\"a\\q\"", "inputs.txt:3:3: unknown escape");
    assert_refused("\"a\\", "unknown escape");
    assert_refused("\"\\u12\"", "unknown escape");
    assert_refused("\"\\u0000\"", "unknown escape");
    assert_refused("\"\\ud800\"", "unknown escape");
    assert_refused("fine\ncaf\xE9\n", "inputs.txt:2: this is not UTF-8");
    assert_refused("# nothing\n\n", "inputs.txt: no texts");

    g_autoptr(GError) error = NULL;
    g_assert_null(pw_inputs_load("/no/such/inputs.txt", &error));
    g_assert_error(error, PW_ERROR, PW_ERROR_INPUT);
}

static void assert_limit(GString *content, const char *one_more, const char *message)
{
    g_autoptr(GPtrArray) texts = load(content->str, NULL);
    g_assert_nonnull(texts);
    assert_refused(g_string_append(content, one_more)->str, message);
}

static void test_limits(void)
{
    g_autoptr(GString) content = g_string_new(NULL);
    for (int i = 0; i < PW_INPUTS_MAX_CHARACTERS; i++) {
        g_string_append(content, "é");
    }
    assert_limit(content, "é", ":1:1: a text has at most 4096 characters");

    g_string_truncate(content, 0);
    for (int i = 0; i < PW_INPUTS_MAX_TEXTS; i++) {
        g_string_append_printf(content, "text %d\n", i);
    }
    assert_limit(content, "more", ":1001:1: a file has at most 1000 texts");

    g_autofree char *blank = g_strnfill(PW_INPUTS_MAX_BYTES - 1, '\n');
    g_string_printf(content, "x%s", blank);
    assert_limit(content, "\n", "larger than the limit");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/inputs/built-in", test_built_in);
    g_test_add_func("/inputs/format", test_format);
    g_test_add_func("/inputs/no-text-twice", test_no_text_twice);
    g_test_add_func("/inputs/bad-files", test_bad_files);
    g_test_add_func("/inputs/limits", test_limits);
    return g_test_run();
}
