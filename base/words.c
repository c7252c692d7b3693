#include "base/words.h"

#include "base/error.h"
#include "base/printable.h"

#include <string.h>

/* A shell's plain quoting has no way to put a line end, or bytes that are not UTF-8, on one line of a text
 * file. Bash's $'...' has, and this turns each such word into the quoting that GLib reads. */
static gboolean requote(const GMatchInfo *match, GString *out, gpointer data G_GNUC_UNUSED)
{
    g_autofree char *escaped = g_match_info_fetch(match, 1);
    gboolean special = escaped && *escaped;
    g_autofree char *bytes = special ? g_strcompress(escaped) : NULL;
    g_autofree char *word = special ? g_shell_quote(bytes) : g_match_info_fetch(match, 0);
    g_string_append(out, word);
    return FALSE;
}

char **pw_words_parse(const char *line, GError **error)
{
    g_autoptr(GRegex) quoted = g_regex_new(
        "\\$'((?:[^'\\\\]++|\\\\.)++)'|'[^']*+'|\"(?:[^\"\\\\]++|\\\\.)*+\"|\\\\.", G_REGEX_RAW, 0, NULL);
    g_autofree char *unquoted = g_regex_replace_literal(quoted, line, -1, 0, "", 0, NULL);
    if (unquoted && g_regex_match_simple("^([^#]*[\\s=])?(“|„|‘)", unquoted, G_REGEX_RAW, 0)) {
        pw_error_set(error, PW_ERROR_INPUT, "this command has curly quotes; write straight ones");
        return NULL;
    }
    g_autofree char *plain = g_regex_replace_eval(quoted, line, -1, 0, 0, requote, NULL, NULL);
    char **words = NULL;
    if (!plain || !g_shell_parse_argv(plain, NULL, &words, NULL)) {
        pw_error_set(error, PW_ERROR_INPUT, "this command is empty, or has a quote that is left open");
    }
    return words;
}

static char *quote_word(const char *word)
{
    if (*word && !word[strspn(word, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_-+=.,:/@%{}")]) {
        return g_strdup(word);
    }
    if (pw_printable_is_line(word)) {
        return g_shell_quote(word);
    }
    g_autofree char *escaped = g_strescape(word, NULL);
    GString *out = g_string_new(escaped);
    g_string_replace(out, "'", "\\047", 0);
    return g_string_free(g_string_append_c(g_string_prepend(out, "$'"), '\''), FALSE);
}

char *pw_words_format(char *const *words)
{
    GString *out = g_string_new(NULL);
    for (; *words; words++) {
        g_autofree char *quoted = quote_word(*words);
        g_string_append_printf(out, "%s%s", quoted, words[1] ? " " : "");
    }
    return g_string_free(out, FALSE);
}
