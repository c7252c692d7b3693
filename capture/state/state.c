#include "capture/state/state.h"

#include <string.h>

PwState *pw_state_new(void)
{
    PwState *state = g_atomic_rc_box_new0(PwState);
    state->event = (PwEvent){.action = "", .role = "", .name = "", .text = ""};
    state->widgets = g_array_new(FALSE, FALSE, sizeof(PwWidget));
    state->shapes = g_array_new(FALSE, FALSE, sizeof(PwShape));
    state->points = g_array_new(FALSE, FALSE, sizeof(PwPoint));
    state->strings = g_string_chunk_new(4096);
    return state;
}

PwState *pw_state_ref(PwState *state)
{
    return g_atomic_rc_box_acquire(state);
}

static void state_clear(gpointer data)
{
    PwState *state = data;
    g_array_unref(state->widgets);
    g_array_unref(state->shapes);
    g_array_unref(state->points);
    g_string_chunk_free(state->strings);
}

void pw_state_unref(PwState *state)
{
    if (state) {
        g_atomic_rc_box_release_full(state, state_clear);
    }
}

const char *pw_state_intern(PwState *state, const char *text, gssize length)
{
    if (!text || length == 0 || !*text) {
        return "";
    }
    gsize size = strnlen(text, length < 0 || length > PW_STATE_MAX_TEXT ? PW_STATE_MAX_TEXT : (gsize)length);
    if (g_utf8_validate_len(text, size, NULL)) {
        return g_string_chunk_insert_len(state->strings, text, (gssize)size);
    }
    g_autofree char *valid = g_utf8_make_valid(text, (gssize)size);
    return g_string_chunk_insert(state->strings, valid);
}

PwWidget *pw_state_add_widget(PwState *state, PwRole role, int parent)
{
    PwWidget widget = {.role = role, .parent = parent, .window = PW_NO_WIDGET};
    widget.name = widget.label = widget.tooltip = widget.id = widget.class_name = "";
    widget.value = widget.mnemonic = widget.accelerator = "";
    g_array_append_val(state->widgets, widget);
    return pw_state_widget(state, pw_state_n_widgets(state) - 1);
}

PwShape *pw_state_add_shape(PwState *state, PwShapeKind kind, PwBox box)
{
    PwShape shape = {.kind = kind, .widget = PW_NO_WIDGET, .window = PW_NO_WIDGET};
    shape.box = shape.clip = shape.visible = box;
    shape.text.string = shape.text.full = "";
    g_array_append_val(state->shapes, shape);
    return pw_state_shape(state, pw_state_n_shapes(state) - 1);
}

void pw_state_add_point(PwState *state, PwShape *shape, PwPoint point)
{
    if (shape->n_points++ == 0) {
        shape->first_point = state->points->len;
    }
    g_array_append_val(state->points, point);
}

void pw_state_link(PwState *state)
{
    for (int i = 0; i < pw_state_n_widgets(state); i++) {
        PwWidget *widget = pw_state_widget(state, i);
        gboolean top = widget->xid || widget->parent == PW_NO_WIDGET;
        widget->window = top ? i : pw_state_widget(state, widget->parent)->window;
        widget->end = i + 1;
    }
    for (int i = pw_state_n_widgets(state) - 1; i >= 0; i--) {
        const PwWidget *widget = pw_state_widget(state, i);
        if (widget->parent != PW_NO_WIDGET) {
            PwWidget *parent = pw_state_widget(state, widget->parent);
            parent->end = MAX(parent->end, widget->end);
        }
    }
    for (int i = 0; i < pw_state_n_shapes(state); i++) {
        PwShape *shape = pw_state_shape(state, i);
        if (shape->widget != PW_NO_WIDGET) {
            shape->window = pw_state_widget(state, shape->widget)->window;
        }
    }
}

int pw_state_enclosing(const PwState *state, int widget, PwRole role)
{
    while (widget != PW_NO_WIDGET && pw_state_widget(state, widget)->role != role) {
        widget = pw_state_widget(state, widget)->parent;
    }
    return widget;
}

int pw_state_root(const PwState *state, int widget)
{
    while (pw_state_widget(state, widget)->parent != PW_NO_WIDGET) {
        widget = pw_state_widget(state, widget)->parent;
    }
    return widget;
}

const char *pw_shape_kind_name(PwShapeKind kind)
{
    static const char *const names[] = {"rectangle", "line",  "ellipse", "arc",
                                        "polygon",   "point", "image",   "text"};
    return names[kind];
}
