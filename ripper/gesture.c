#include "ripper/gesture.h"

#include <string.h>

static const char *const kind_names[] = {"move",   "press", "release", "click",    "double",
                                         "wheel",  "chord", "text",    "activate", "close",
                                         "resize", "place", "pause",   "settle"};

void pw_gesture_append(GString *line, PwGesture gesture)
{
    g_string_append_printf(line, "%s%s:%d,%d,%d:", line->len ? " " : "", kind_names[gesture.kind], gesture.x,
                           gesture.y, gesture.n);
    g_string_append_uri_escaped(line, gesture.text ? gesture.text : "", "+/{}", TRUE);
}

static gboolean parse_number(const char *text, int *number)
{
    gint64 value = 0;
    gboolean parsed = g_ascii_string_to_signed(text, 10, G_MININT, G_MAXINT, &value, NULL);
    *number = (int)value;
    return parsed;
}

static gboolean parse_gesture(const char *word, PwGesture *gesture)
{
    g_auto(GStrv) fields = g_strsplit_set(word, ":,", -1);
    if (g_strv_length(fields) != 5 || !parse_number(fields[1], &gesture->x) ||
        !parse_number(fields[2], &gesture->y) || !parse_number(fields[3], &gesture->n)) {
        return FALSE;
    }
    for (gsize kind = 0; kind < G_N_ELEMENTS(kind_names); kind++) {
        if (strcmp(fields[0], kind_names[kind]) == 0) {
            gesture->kind = kind;
            gesture->text = g_uri_unescape_string(fields[4], NULL);
        }
    }
    return gesture->text && g_utf8_validate(gesture->text, -1, NULL);
}

static void clear_gesture(gpointer gesture)
{
    g_free((char *)((PwGesture *)gesture)->text);
}

GArray *pw_gestures_parse(const char *line)
{
    g_auto(GStrv) words = g_strsplit(line, " ", -1);
    g_autoptr(GArray) gestures = g_array_new(FALSE, TRUE, sizeof(PwGesture));
    g_array_set_clear_func(gestures, clear_gesture);
    g_array_set_size(gestures, g_strv_length(words));
    for (guint i = 0; i < gestures->len; i++) {
        if (!parse_gesture(words[i], &g_array_index(gestures, PwGesture, i))) {
            return NULL;
        }
    }
    return g_steal_pointer(&gestures);
}
