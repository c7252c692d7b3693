#include "outline.h"

#include "capture/state/json.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

#define MAX_DEPTH 16

typedef struct {
    json_t *state;
    int widget_at[MAX_DEPTH]; /* the latest widget at each depth */
} Outline;

/* A box, a number or a truth value where it reads as one, and otherwise a string. */
static json_t *read_value(const char *text)
{
    g_autofree char *listed = g_strdup_printf(strchr(text, ',') ? "[%s]" : "%s", text);
    json_t *value = json_loads(listed, JSON_DECODE_ANY, NULL);
    return value ? value : json_string(text);
}

static json_t *read_words(char **words, const char *name_key)
{
    json_t *thing = json_object();
    json_t *flags = json_pack("[s]", "enabled");
    for (; *words; words++) {
        char *equals = *words + strspn(*words, "abcdefghijklmnopqrstuvwxyz_");
        json_t *value = read_value(*words);
        if (*equals == '=') {
            *equals = '\0';
            json_object_set_new(thing, *words, read_value(equals + 1));
        } else if (**words == '+') {
            json_array_append_new(flags, json_string(*words + 1));
        } else if (strcmp(*words, "-enabled") == 0) {
            json_array_remove(flags, 0);
        } else if (json_is_array(value)) {
            json_object_set(thing, "box", value);
        } else {
            json_object_set_new(thing, name_key, json_string(*words));
        }
        json_decref(value);
    }
    if (strcmp(name_key, "name") == 0) {
        json_object_set(thing, "flags", flags);
    }
    json_decref(flags);
    return thing;
}

static void add_thing(Outline *outline, char **words, guint depth, int copy)
{
    PwRole role = PW_ROLE_OTHER;
    gboolean is_widget = pw_role_parse(words[0], &role);
    g_auto(GStrv) rest = g_strdupv(words + 1);
    json_t *thing = read_words(rest, is_widget ? "name" : "string");
    json_t *list = json_object_get(outline->state, is_widget ? "widgets" : "shapes");
    json_t *box = json_object_get(thing, "box");
    json_array_set_new(box, 0, json_real(json_number_value(json_array_get(box, 0)) + 20 * copy));
    json_object_set_new(thing, is_widget ? "role" : "kind", json_string(words[0]));
    if (depth > 0) {
        json_object_set_new(thing, is_widget ? "parent" : "widget",
                            json_integer(outline->widget_at[depth - 1]));
    }
    json_t *defaults = json_object();
    if (is_widget) {
        outline->widget_at[depth] = (int)json_array_size(list);
        json_object_set_new(defaults, "handle", json_sprintf("0x%zx", json_array_size(list) + 1));
    } else if (strcmp(words[0], "text") == 0) {
        json_object_set(defaults, "ink", box);
    }
    json_object_update_missing_new(thing, defaults);
    json_array_append_new(list, thing);
}

static void read_line(Outline *outline, const char *line)
{
    g_auto(GStrv) words = NULL;
    if (!g_shell_parse_argv(line, NULL, &words, NULL)) {
        return;
    }
    if (strcmp(words[0], "event") == 0) {
        json_object_set_new(outline->state, "event", read_words(words + 1, "action"));
    } else if (strcmp(words[0], "unprobed") == 0) {
        json_object_del(outline->state, "shapes");
    } else {
        char *times = strchrnul(words[0], '*');
        gint64 count = *times ? g_ascii_strtoll(times + 1, NULL, 10) : 1;
        *times = '\0';
        for (int copy = 0; copy < count; copy++) {
            add_thing(outline, words, strspn(line, " ") / 2, copy);
        }
    }
}

PwState *outline_read(const char *text)
{
    Outline outline = {.state = json_pack("{s:i, s:[iiii], s:[], s:[]}", "version", 1, "screen", 0, 0, 800,
                                          600, "widgets", "shapes")};
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (char **line = lines; *line; line++) {
        read_line(&outline, *line);
    }
    g_autofree char *json = json_dumps(outline.state, 0);
    json_decref(outline.state);
    g_autoptr(GError) error = NULL;
    PwState *state = pw_state_from_json(json, "outline", &error);
    g_assert_no_error(error);
    return state;
}
