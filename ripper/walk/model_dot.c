#include "ripper/walk/model_file.h"

#include "base/printable.h"

/* Graphviz reads backslashes and HTML entities even in a quoted label. */
static void append_label(GString *out, const char *prefix, const char *text)
{
    g_autofree char *line = pw_printable_line(text);
    g_autoptr(GString) label = g_string_new(line);
    g_string_replace(label, "\\", "\\\\", 0);
    g_string_replace(label, "\"", "\\\"", 0);
    g_string_replace(label, "&", "&amp;", 0);
    g_string_append_printf(out, "label=\"%s %s\"", prefix, label->str);
}

static void append_place(GString *out, const PwModel *model, int index)
{
    static const char *const shapes[] = {
        [PW_CLASS_MENU_OPEN] = "diamond",          [PW_CLASS_RESTRICTED_FOCUS] = "doubleoctagon",
        [PW_CLASS_UNRESTRICTED_FOCUS] = "octagon", [PW_CLASS_TERMINATION] = "box",
        [PW_CLASS_SYSTEM_INTERACTION] = "ellipse",
    };
    const PwPlace *place = pw_model_place(model, index);
    g_string_append_printf(out, "  subgraph cluster_%d {\n    ", index);
    append_label(out, pw_role_name(place->role), place->title);
    g_string_append_printf(out, ";\n    w%d [shape=point];\n", index);
    for (int i = 0; i < pw_model_n_events(model); i++) {
        const PwModelEvent *event = pw_model_event(model, i);
        if (event->place == index) {
            g_string_append_printf(out, "    e%d [", i);
            append_label(out, pw_action_names()[event->action], event->name);
            g_string_append_printf(out, ", shape=%s%s];\n", shapes[pw_event_class(event)],
                                   event->runs ? "" : ", color=gray");
        }
    }
    g_string_append(out, "  }\n");
}

char *pw_model_to_dot(const PwModel *model)
{
    GString *out = g_string_new("digraph model {\n  rankdir=LR;\n");
    for (int i = 0; i < pw_model_n_places(model); i++) {
        append_place(out, model, i);
    }
    g_autofree gboolean *nested = g_new0(gboolean, pw_model_n_events(model) + 1);
    for (int i = 0; i < pw_model_n_events(model); i++) {
        const PwModelEvent *event = pw_model_event(model, i);
        for (guint j = 0; j < event->reveals->len; j++) {
            const PwLink *link = &g_array_index(event->reveals, PwLink, j);
            if (link->hits > 0 && pw_model_event(model, link->event)->place == event->place) {
                g_string_append_printf(out, "  e%d -> e%d;\n", i, link->event);
                nested[link->event] |=
                    pw_event_class(event) == PW_CLASS_MENU_OPEN &&
                    pw_event_class(pw_model_event(model, link->event)) != PW_CLASS_MENU_OPEN;
            }
        }
        /* One edge to a window stands for an edge to each event that it offers. */
        for (guint j = 0; j < event->leads_to->len; j++) {
            g_string_append_printf(out, "  e%d -> w%d [style=dashed];\n", i,
                                   g_array_index(event->leads_to, int, j));
        }
    }
    for (int i = 0; i < pw_model_n_events(model); i++) {
        if (!nested[i]) {
            g_string_append_printf(out, "  w%d -> e%d [style=dashed];\n", pw_model_event(model, i)->place, i);
        }
    }
    g_string_append(out, "}\n");
    return g_string_free(out, FALSE);
}
