/* Whole steps files. */
#include "doc_examples.h"
#include "hostile_text.h"
#include "suites/script.h"

#include <glib/gstdio.h>

static void assert_reads_as(const char *text, const char *wanted)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(PwScript) script = pw_script_parse(text, "a.steps", &error);
    g_autofree char *written = script ? pw_script_format(script) : g_strdup(error->message);
    g_assert_cmpstr(written, ==, wanted);
}

static void test_saved_on_windows(void)
{
    g_autofree char *path = NULL;
    g_close(g_file_open_tmp(NULL, &path, NULL), NULL);
    g_file_set_contents(path, "\ufeffAPP\tedit 'a b'\r\n\r\n  # note\r\nOption Locale de_DE \r\nkey Tab", -1,
                        NULL);
    g_autoptr(PwScript) script = pw_script_load(path, NULL);
    g_unlink(path);
    g_autofree char *written = pw_script_format(script);
    g_assert_cmpstr(written, ==, "app edit 'a b'\noption locale de_DE\nkey Tab\n");
    g_assert_cmpstr(script->path, ==, path);
    g_assert_cmpuint(((PwScriptOption *)script->options->pdata[0])->line, ==, 4);
    g_assert_cmpuint(((PwStep *)script->steps->pdata[0])->line, ==, 5);
}

static void test_heading_lines(void)
{
    assert_reads_as("app ./a \"b c\" d\\ e # it's a comment", "app ./a 'b c' 'd e'\n");
    assert_reads_as("app a $'b\\nc' '$' \"$'\"", "app a $'b\\nc' '$' '$'\\'''\n");
    assert_reads_as("option --font-size=16 # large", "option font-size 16\n");
    assert_reads_as("option home “my home”", "option home my home\n");
    assert_reads_as("option env COLOR=#fff", "option env \"COLOR=#fff\"\n");
    assert_reads_as("option skip-rule r:label \"a #1\" # b", "option skip-rule \"r:label \\\"a #1\\\"\"\n");
    assert_reads_as("option network", "option network\n");
}

static void test_each_fault_is_shown(void)
{
    assert_reads_as("app a 'b\napp c “d e”\nclick “é” in dialg\nkey Tab\noption locale de\n",
                    "a.steps:1:5: this command is empty, or has a quote that is left open\n"
                    "  app a 'b\n"
                    "      ^\n"
                    "a.steps:2:5: this command has curly quotes; write straight ones\n"
                    "  app c “d e”\n"
                    "      ^\n"
                    "a.steps:3:14: unknown role 'dialg'; did you mean 'dialog'?\n"
                    "  click “é” in dialg\n"
                    "               ^~~~~\n"
                    "a.steps:5:1: 'app' and 'option' lines come before the first step\n"
                    "  option locale de\n"
                    "  ^~~~~~");
    assert_reads_as("app a\napp b", "a.steps:2:1: a file has only one 'app' line\n  app b\n  ^~~");
}

static void test_hostile_words_and_values(void)
{
    g_autoptr(GRand) rand = g_rand_new_with_seed(4);
    for (int round = 0; round < 3000; round++) {
        g_autoptr(PwScript) script = pw_script_new();
        g_autofree char *value = hostile_text(rand);
        script->command = g_new0(char *, 4);
        script->command[0] = hostile_text(rand);
        script->command[1] = hostile_text(rand);
        script->command[2] = g_strconcat(value, round % 2 ? "\xff" : "", NULL);
        pw_script_add_option(script, "env", value);
        g_autofree char *text = pw_script_format(script);
        g_assert_true(g_utf8_validate(text, -1, NULL) && !strpbrk(text, "\r\033"));
        g_autoptr(GError) error = NULL;
        g_autoptr(PwScript) read = pw_script_parse(text, "a.steps", &error);
        g_assert_no_error(error);
        g_assert_cmpstrv(read->command, script->command);
        g_assert_cmpstr(((PwScriptOption *)read->options->pdata[0])->value, ==, value);
    }
}

static void test_manual(void)
{
    g_autoptr(GPtrArray) examples = doc_examples("steps.md", "steps");
    guint verbs = 0;
    for (guint i = 0; i < examples->len; i++) {
        g_autoptr(GError) error = NULL;
        g_autoptr(PwScript) script = pw_script_parse(examples->pdata[i], "steps.md", &error);
        g_assert_no_error(error);
        for (guint k = 0; script && k < script->steps->len; k++) {
            verbs |= 1U << ((PwStep *)script->steps->pdata[k])->verb;
        }
    }
    g_assert_cmphex(verbs, ==, (2U << PW_VERB_WAIT) - 1);
    g_autofree char *page = doc_page("steps.md");
    for (const char *const *role = pw_role_names(); *role; role++) {
        doc_assert_names(page, *role);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_set_nonfatal_assertions();
    g_test_add_func("/script/saved-on-windows", test_saved_on_windows);
    g_test_add_func("/script/heading-lines", test_heading_lines);
    g_test_add_func("/script/each-fault-is-shown", test_each_fault_is_shown);
    g_test_add_func("/script/hostile-words-and-values", test_hostile_words_and_values);
    g_test_add_func("/script/manual", test_manual);
    return g_test_run();
}
