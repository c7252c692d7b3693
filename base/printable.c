#include "base/printable.h"

#include <string.h>

static gboolean is_unsafe(gunichar c)
{
    return g_unichar_iscntrl(c) || (c >= 0x2028 && c <= 0x202E) || (c >= 0x2066 && c <= 0x2069);
}

static char *replace_unsafe(const char *text, gboolean keep_newlines)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    GString *out = g_string_new(NULL);
    for (const char *p = valid; *p; p = g_utf8_next_char(p)) {
        gunichar c = g_utf8_get_char(p);
        if (is_unsafe(c) && !(c == '\n' && keep_newlines)) {
            c = g_unichar_isspace(c) ? ' ' : 0xFFFD;
        }
        g_string_append_unichar(out, c);
    }
    return g_string_free(out, FALSE);
}

char *pw_printable_line(const char *text)
{
    return replace_unsafe(text, FALSE);
}

char *pw_printable_lines(const char *text)
{
    return replace_unsafe(text, TRUE);
}

gboolean pw_printable_is_line(const char *text)
{
    g_autofree char *printable = pw_printable_line(text);
    return strcmp(printable, text) == 0;
}

void pw_printable_quote(GString *out, const char *text)
{
    static const char plain[] = "\\\"\n\r\t";
    static const char escaped[] = "\\\"nrt";
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_string_append_c(out, '"');
    for (const char *p = valid; *p; p = g_utf8_next_char(p)) {
        gunichar c = g_utf8_get_char(p);
        const char *special = strchr(plain, *p);
        if (special) {
            g_string_append_c(out, '\\');
            g_string_append_c(out, escaped[special - plain]);
        } else if (is_unsafe(c)) {
            g_string_append_printf(out, "\\u%04x", c);
        } else {
            g_string_append_unichar(out, c);
        }
    }
    g_string_append_c(out, '"');
}

const char *pw_printable_unescape(GString *out, const char *p)
{
    static const char escaped[] = "\\\"nrt";
    static const char plain[] = "\\\"\n\r\t";
    if (*p != '\\') {
        return NULL;
    }
    const char *simple = p[1] ? strchr(escaped, p[1]) : NULL;
    if (simple) {
        g_string_append_c(out, plain[simple - escaped]);
        return p + 2;
    }
    if (p[1] != 'u' || strspn(p + 2, "0123456789abcdefABCDEF") < 4) {
        return NULL;
    }
    gunichar c = 0;
    for (int i = 2; i < 6; i++) {
        c = c * 16 + g_ascii_xdigit_value(p[i]);
    }
    if (c == 0 || !g_unichar_validate(c)) {
        return NULL;
    }
    g_string_append_unichar(out, c);
    return p + 6;
}
