/* The consumers disagree on escapes, block scalars and bare list items, so none is used: a name has no "#",
 * and each YAML value is a quoted string on the line of its key. */
#include "runner/report/tap_stream.h"

#include "base/printable.h"
#include "runner/report/phrase.h"

#define VERSION "TAP version 13\n"
#define MAX_NAME 300
#define MAX_VALUE 8000 /* characters; prove's YAML reader gives up on very long strings */

static void append_name(GString *out, const char *text)
{
    g_autofree char *line = pw_phrase_fit(text, MAX_NAME);
    g_autoptr(GString) name = g_string_new(g_strstrip(line));
    g_string_replace(name, "#", "＃", 0);
    g_string_append(out, name->str);
}

void pw_tap_point(PwTap *tap, gboolean ok, const char *name, const char *directive, const char *reason)
{
    g_string_append_printf(tap->out, "%sok %u - ", ok ? "" : "not ", ++tap->points);
    append_name(tap->out, name);
    if (directive) {
        g_string_append_printf(tap->out, " # %s ", directive);
        append_name(tap->out, reason);
    }
    g_string_append_c(tap->out, '\n');
}

void pw_tap_comment(PwTap *tap, const char *label, const char *text)
{
    g_auto(GStrv) lines = pw_phrase_lines(text);
    for (char **line = lines; *line; line++) {
        g_autofree char *shown = pw_printable_line(*line);
        g_string_append_printf(tap->out, "# %s%s\n", line == lines ? label : "  ", shown);
    }
}

void pw_tap_field(PwTap *tap, const char *key, const char *value)
{
    if (!value) {
        return;
    }
    g_autofree char *cut = NULL;
    if (g_utf8_strlen(value, -1) > MAX_VALUE) {
        cut = g_strdup_printf("%.*s…", (int)(g_utf8_offset_to_pointer(value, MAX_VALUE) - value), value);
    }
    g_string_append_printf(tap->out, "  %s: ", key);
    pw_printable_quote(tap->out, cut ? cut : value);
    g_string_append_c(tap->out, '\n');
}

void pw_tap_list(PwTap *tap, const char *key, const char *item_key, char **items, guint limit)
{
    guint count = g_strv_length(items);
    if (count) {
        g_string_append_printf(tap->out, "  %s:\n", key);
    }
    g_autofree char *item = g_strconcat("  - ", item_key, NULL);
    for (guint i = 0; i < MIN(count, limit); i++) {
        pw_tap_field(tap, item, items[i]);
    }
    if (count > limit) {
        g_string_append_printf(tap->out, "    - more: \"%u\"\n", count - limit);
    }
}

PwTap pw_tap_start(void)
{
    return (PwTap){.out = g_string_new(NULL)};
}

char *pw_tap_finish(PwTap *tap)
{
    /* The plan goes first, because meson passes a stream that was cut off before it. */
    g_autofree char *head = g_strdup_printf(VERSION "1..%u\n", tap->points);
    return g_string_free(g_string_prepend(g_steal_pointer(&tap->out), head), FALSE);
}

char *pw_tap_skip_all(const char *reason)
{
    GString *out = g_string_new(VERSION "1..0 # SKIP ");
    append_name(out, reason);
    return g_string_free(g_string_append_c(out, '\n'), FALSE);
}
