/* Random texts made of whatever a format might trip over. */
#pragma once

#include <glib.h>

/* Valid UTF-8, of up to six pieces; it may be "". */
static inline char *hostile_text(GRand *rand)
{
    static const char *const pieces[] = {
        "\"",     "'",      "\\",       "\\n",  "\\u0041", "\n",     "\r",
        "\t",     " ",      "#",        " #",   ";",       "');",    "//",
        "/",      "$'",     "$",        "`",    "“",       "”",      "‘",
        "\033",   "\177",   "\xc2\x9b", "in",   " nth",    "\u00a0", "\u202e\u202c",
        "\u2028", "\ufeff", "\u0301",   "שלום", "😀",       "…",      "...",
        "_",      "&",      ":",        "=",    "%s",      "{home}", "-",
        "a",      "OK",     "7",        "x",
    };
    GString *text = g_string_new(NULL);
    for (int n = g_rand_int_range(rand, 0, 7); n > 0; n--) {
        g_string_append(text, pieces[g_rand_int_range(rand, 0, G_N_ELEMENTS(pieces))]);
    }
    return g_string_free(text, FALSE);
}
