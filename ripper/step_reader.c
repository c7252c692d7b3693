#include "ripper/step_reader.h"

#include "base/error.h"
#include "base/printable.h"
#include "base/spelling.h"

#include <string.h>

/* Characters of a stray word that a message repeats. */
#define MAX_SHOWN 40

static gboolean is_blank(const char *p)
{
    return g_unichar_isspace(g_utf8_get_char(p));
}

static gboolean is_quote(const char *p)
{
    gunichar c = g_utf8_get_char(p);
    return c == '"' || (c >= 0x201C && c <= 0x201E);
}

static const char *run_end(const char *p)
{
    while (*p && !is_blank(p)) {
        p = g_utf8_next_char(p);
    }
    return p;
}

gboolean pw_step_reader_init(PwStepReader *reader, const char *line, GError **error)
{
    *reader = (PwStepReader){.line = line, .next = line, .error = error};
    const char *bad = NULL;
    if (!g_utf8_validate(line, -1, &bad)) {
        return pw_step_reader_fail(reader, bad, "this is not UTF-8 text");
    }
    pw_step_reader_move(reader, line);
    return TRUE;
}

void pw_step_reader_move(PwStepReader *reader, const char *place)
{
    while (is_blank(place)) {
        place = g_utf8_next_char(place);
    }
    reader->next = place;
}

gboolean pw_step_reader_is_done(const PwStepReader *reader)
{
    return *reader->next == '\0' || *reader->next == '#';
}

char *pw_step_reader_peek(const PwStepReader *reader)
{
    const char *end = reader->next;
    while (*end && *end != '#' && *end != '/' && !is_blank(end) && !is_quote(end)) {
        end = g_utf8_next_char(end);
    }
    return g_strndup(reader->next, end - reader->next);
}

gboolean pw_step_reader_accept(PwStepReader *reader, const char *keyword)
{
    g_autofree char *word = pw_step_reader_peek(reader);
    if (g_ascii_strcasecmp(word, keyword) != 0) {
        return FALSE;
    }
    pw_step_reader_move(reader, reader->next + strlen(word));
    return TRUE;
}

gboolean pw_step_reader_at_text(const PwStepReader *reader)
{
    return is_quote(reader->next);
}

char *pw_step_reader_text(PwStepReader *reader, const char *wanted)
{
    if (!pw_step_reader_at_text(reader)) {
        pw_step_reader_expected(reader, wanted);
        return NULL;
    }
    /* Between straight quotes, curly ones are ordinary characters. */
    gboolean straight = *reader->next == '"';
    g_autoptr(GString) text = g_string_new(NULL);
    const char *p = g_utf8_next_char(reader->next);
    while (*p && !(straight ? *p == '"' : is_quote(p))) {
        const char *after = g_utf8_next_char(p);
        if (*p != '\\') {
            g_string_append_len(text, p, after - p);
        } else if (!(after = pw_printable_unescape(text, p))) {
            pw_step_reader_fail(reader, p, "unknown escape; use \\\\ \\\" \\n \\r \\t or \\uXXXX");
            return NULL;
        }
        p = after;
    }
    if (!*p) {
        pw_step_reader_fail(reader, reader->next, "this text has no closing quote (\")");
        return NULL;
    }
    pw_step_reader_move(reader, g_utf8_next_char(p));
    return g_string_free(g_steal_pointer(&text), FALSE);
}

char *pw_step_reader_value(PwStepReader *reader, const char *wanted)
{
    if (pw_step_reader_at_text(reader) || pw_step_reader_is_done(reader)) {
        return pw_step_reader_text(reader, wanted);
    }
    const char *start = reader->next;
    const char *end = run_end(start);
    pw_step_reader_move(reader, end);
    return g_strndup(start, end - start);
}

gboolean pw_step_reader_number(PwStepReader *reader, const char *wanted, int least, int most, int *number)
{
    g_autofree char *word = pw_step_reader_peek(reader);
    gint64 value = 0;
    if (!g_ascii_string_to_signed(word, 10, least, most, &value, NULL)) {
        g_autofree char *range = g_strdup_printf("%s, a whole number from %d to %d", wanted, least, most);
        return pw_step_reader_expected(reader, range);
    }
    *number = (int)value;
    pw_step_reader_move(reader, reader->next + strlen(word));
    return TRUE;
}

gboolean pw_step_reader_keyword(PwStepReader *reader, const char *keyword)
{
    g_autofree char *wanted = g_strdup_printf("'%s'", keyword);
    return pw_step_reader_accept(reader, keyword) || pw_step_reader_expected(reader, wanted);
}

gboolean pw_step_reader_finish(PwStepReader *reader, const char *wanted)
{
    return pw_step_reader_is_done(reader) || pw_step_reader_expected(reader, wanted);
}

static char *shown_word(const char *start, const char *end)
{
    if (g_utf8_strlen(start, end - start) > MAX_SHOWN) {
        end = g_utf8_offset_to_pointer(start, MAX_SHOWN);
    }
    g_autofree char *word = g_strndup(start, end - start);
    return pw_printable_line(word);
}

gboolean pw_step_reader_expected(PwStepReader *reader, const char *wanted)
{
    if (pw_step_reader_is_done(reader)) {
        return pw_step_reader_fail(reader, reader->next, "expected %s, but the line ends", wanted);
    }
    gunichar c = g_utf8_get_char(reader->next);
    if (c == '\'' || c == 0x2018 || c == 0x2019) {
        return pw_step_reader_fail(reader, reader->next, "write a text in double quotes, not single ones");
    }
    g_autofree char *found = shown_word(reader->next, run_end(reader->next));
    return pw_step_reader_fail(reader, reader->next, "expected %s, not '%s'", wanted, found);
}

gboolean pw_step_reader_unknown(PwStepReader *reader, const char *kind, const char *const *names)
{
    g_autofree char *word = pw_step_reader_peek(reader);
    g_autofree char *shown = shown_word(word, word + strlen(word));
    const char *nearest = pw_spelling_nearest(word, names);
    if (nearest) {
        return pw_step_reader_fail(reader, reader->next, "unknown %s '%s'; did you mean '%s'?", kind, shown,
                                   nearest);
    }
    g_autofree char *all = g_strjoinv(" ", (char **)names);
    return pw_step_reader_fail(reader, reader->next, "unknown %s '%s'; the %ss are: %s", kind, shown, kind,
                               all);
}

gboolean pw_step_reader_fail(PwStepReader *reader, const char *place, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_propagate_error(reader->error, g_error_new_valist(PW_ERROR, PW_ERROR_INPUT, format, arguments));
    va_end(arguments);
    reader->fault = place;
    return FALSE;
}
