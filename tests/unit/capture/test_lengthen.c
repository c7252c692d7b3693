/* The pseudo-locale lengthens what is shown, and keeps what the program reads. */
#include "capture/lengthen.h"

#include <glib.h>
#include <stdlib.h>

static void test_examples(void)
{
    static const char *const cases[][2] = {
        {"OK", "OKƥ"},
        {"_Preferences", "_Preferences ƥáđé"},
        {"Save _As…", "Save _As ƥáđ…"},
        {"File name:", "File name ƥáđ:"},
        {"<b>General</b>", "<b>General ƥá</b>"},
        {"Cannot open %s", "Cannot open %s ƥáđé"},
        {"Page %(number)d.\n", "Page %(number)d ƥá.\n"},
        {"menu\004Print", "Printƥá"},
        {"The quick brown fox jumps over", "The quick brown fox jumps over ƥáđéñóšü ƥá"},
        {"", NULL},
        {"+", NULL},
        {"default:LTR", NULL},
        {"calendar:week_start:0", NULL},
        {"year measurement template\0042000", NULL},
        {"%H:%M", NULL},
        {"%-e %b %Y", NULL},
        {"https://example.org/help", NULL},
        {"/File/_Open", NULL},
        {"translator-credits", NULL},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        char *longer = pw_lengthen(cases[i][0]);
        g_assert_cmpstr(longer, ==, cases[i][1]);
        free(longer);
    }
}

static void test_any_text_only_gains_filler(void)
{
    static const char *const pieces[] = {"ab", "é", " ", "%", "%(", ")", "s", "<",
                                         ">",  "&", ";", "{", "}",  "_", "…", "."};
    g_autoptr(GRand) random = g_rand_new_with_seed(7);
    g_autoptr(GRegex) filler = g_regex_new("[ƥáđéñóšü ]", 0, 0, NULL);
    for (int round = 0; round < 3000; round++) {
        g_autoptr(GString) built = g_string_new(NULL);
        for (int n = g_rand_int_range(random, 1, 9); n > 0; n--) {
            g_string_append(built, pieces[g_rand_int_range(random, 0, G_N_ELEMENTS(pieces))]);
        }
        g_autofree char *text = g_strdup(built->str);
        char *longer = pw_lengthen(text);
        if (longer) {
            g_assert_true(g_utf8_validate(longer, -1, NULL));
            g_autofree char *before = g_regex_replace_literal(filler, text, -1, 0, "", 0, NULL);
            g_autofree char *after = g_regex_replace_literal(filler, longer, -1, 0, "", 0, NULL);
            g_assert_cmpstr(after, ==, before);
            g_assert_null(pw_lengthen(longer));
        }
        free(longer);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/lengthen/examples", test_examples);
    g_test_add_func("/lengthen/any-text-only-gains-filler", test_any_text_only_gains_filler);
    return g_test_run();
}
