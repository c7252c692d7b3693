#include "suites/trim.h"

#include <string.h>

typedef gboolean (*Fault)(const char *text, const char *wanted);

static gboolean contains(const char *text, const char *wanted)
{
    return strstr(text, wanted) != NULL;
}

static gboolean is_as_long(const char *text, const char *wanted)
{
    return g_utf8_strlen(text, -1) >= g_utf8_strlen(wanted, -1);
}

static gboolean has_in_order(const char *text, const char *wanted)
{
    for (; *text && *wanted; text++) {
        wanted += *text == *wanted;
    }
    return !*wanted;
}

static void assert_trims(const char *text, Fault fault, const char *wanted, guint most_trials)
{
    PwTrimmer *trimmer = pw_trimmer_new(text);
    g_autofree char *best = g_strdup(text);
    guint trials = 0;
    for (char *proposal; (proposal = pw_trimmer_propose(trimmer)); trials++) {
        g_assert_true(g_utf8_validate(proposal, -1, NULL));
        g_assert_cmpuint(strlen(proposal), <, strlen(best));
        if (fault(proposal, wanted)) {
            pw_trimmer_accept(trimmer);
            g_free(best);
            best = g_steal_pointer(&proposal);
        }
        g_free(proposal);
    }
    pw_trimmer_free(trimmer);
    g_assert_cmpstr(best, ==, wanted);
    g_assert_cmpuint(trials, <=, most_trials);
}

static char *varied_text(glong length)
{
    GString *text = g_string_new(NULL);
    for (glong i = 0; i < length; i++) {
        g_string_append_unichar(text, 0x4e00 + (gunichar)i);
    }
    return g_string_free(text, FALSE);
}

static void test_short_texts(void)
{
    assert_trims("", contains, "", 0);
    assert_trims("anything", contains, "", 1);
    assert_trims("'", contains, "'", 1);
    assert_trims("%s%s%s%n", contains, "%n", 8);
    assert_trims("<b>&x</i>", has_in_order, "<&>", 16);
    assert_trims("añb\u0301\U0001F600c", contains, "\U0001F600", 8);
}

static void test_home_stays_whole(void)
{
    assert_trims("x{home}/a", has_in_order, "{home}", 8);
    PwTrimmer *trimmer = pw_trimmer_new("{home}/a{home}");
    for (char *proposal; (proposal = pw_trimmer_propose(trimmer)); g_free(proposal)) {
        g_assert_true(g_regex_match_simple("^({home}|[/a])*$", proposal, 0, 0));
    }
    pw_trimmer_free(trimmer);
}

static void test_needed_length(void)
{
    g_autofree char *text = varied_text(300);
    for (glong length = 13; length <= 300; length += 7) {
        g_autofree char *wanted = varied_text(length);
        assert_trims(text, is_as_long, wanted, 13);
    }
}

static void test_needed_part(void)
{
    g_autofree char *text = varied_text(300);
    for (glong start = 0; start < 297; start += 5) {
        g_autofree char *wanted = g_utf8_substring(text, start, start + 1 + start % 3);
        assert_trims(text, contains, wanted, 22);
    }
    g_autofree char *filler = g_strnfill(140, 'a');
    g_autofree char *spread = g_strconcat("x(", filler, ",", filler, ")y", NULL);
    assert_trims(spread, has_in_order, "(,)", 20 + PW_TRIM_INNER_TRIALS);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/trim/short-texts", test_short_texts);
    g_test_add_func("/trim/home-stays-whole", test_home_stays_whole);
    g_test_add_func("/trim/needed-length", test_needed_length);
    g_test_add_func("/trim/needed-part", test_needed_part);
    return g_test_run();
}
