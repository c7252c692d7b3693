#include "runner/report/outline.h"

#include "base/printable.h"
#include "ripper/selector.h"

static void add_box(GString *out, const char *name, PwBox box)
{
    g_string_append_printf(out, " %s%g,%g %gx%g", name, box.x, box.y, box.width, box.height);
}

static void add_text(GString *out, const char *name, const char *text)
{
    if (*text) {
        g_string_append_printf(out, " %s", name);
        pw_printable_quote(out, text);
    }
}

static void add_number(GString *out, const char *name, double number)
{
    if (number != 0) {
        g_string_append_printf(out, " %s=%g", name, number);
    }
}

static void add_shape(GString *out, const PwState *state, const PwShape *shape, int depth)
{
    g_string_append_printf(out, "%*s- %s", 2 * depth, "", pw_shape_kind_name(shape->kind));
    if (shape->kind == PW_SHAPE_TEXT) {
        add_text(out, "", shape->text.string);
    }
    add_box(out, "", shape->box);
    if (!pw_box_encloses(shape->visible, shape->box)) {
        add_box(out, "visible=", shape->visible);
    }
    for (guint i = 0; i < shape->n_points; i++) {
        PwPoint point = pw_state_points(state, shape)[i];
        g_string_append_printf(out, " x%u=%g y%u=%g", i + 1, point.x, i + 1, point.y);
    }
    if (shape->color) {
        g_string_append_printf(out, " color=#%08x", shape->color);
    }
    g_string_append(out, shape->filled ? " filled" : "");
    if (shape->kind == PW_SHAPE_TEXT) {
        add_text(out, "full=", g_str_equal(shape->text.full, shape->text.string) ? "" : shape->text.full);
        add_box(out, "ink=", shape->text.ink);
        add_number(out, "baseline", shape->text.baseline);
        add_number(out, "cropped", shape->text.cropped);
        add_number(out, "lost", shape->text.lost);
        add_number(out, "missing_glyphs", shape->text.missing_glyphs);
        g_string_append_printf(out, "%s%s", shape->text.elided ? " elided" : "",
                               shape->text.rtl ? " rtl" : "");
    }
    g_string_append_c(out, '\n');
}

static void add_widget(GString *out, const PwState *state, int index, int depth)
{
    static const struct {
        PwWidgetFlags flag;
        const char *name;
    } flags[] = {
        {PW_WIDGET_CHECKED, "checked"},   {PW_WIDGET_FOCUSED, "focused"}, {PW_WIDGET_SELECTED, "selected"},
        {PW_WIDGET_EXPANDED, "expanded"}, {PW_WIDGET_MODAL, "modal"},     {PW_WIDGET_DEFAULT, "default"},
    };
    const PwWidget *widget = pw_state_widget(state, index);
    g_string_append_printf(out, "%*s", 2 * depth, "");
    if (pw_role_is_control(widget->role)) {
        g_autoptr(PwSelector) selector = pw_selector_for_widget(state, index);
        g_autofree char *text = pw_selector_format(selector);
        g_string_append(out, text);
    } else {
        g_string_append(out, pw_role_name(widget->role));
        add_text(out, "", widget->name);
    }
    g_string_append(out, "  #");
    add_box(out, "", widget->box);
    add_text(out, "id=", widget->id);
    add_text(out, "class=", widget->class_name);
    add_text(out, "value=", widget->value);
    add_text(out, "mnemonic=", widget->mnemonic);
    add_text(out, "accelerator=", widget->accelerator);
    g_string_append(out, widget->flags & PW_WIDGET_ENABLED ? "" : " disabled");
    for (gsize i = 0; i < G_N_ELEMENTS(flags); i++) {
        if (widget->flags & flags[i].flag) {
            g_string_append_printf(out, " %s", flags[i].name);
        }
    }
    g_string_append_c(out, '\n');
}

char *pw_state_to_outline(const PwState *state)
{
    GString *out = g_string_new(NULL);
    for (int i = 0; i < pw_state_n_widgets(state); i++) {
        int depth = 0;
        for (int up = pw_state_widget(state, i)->parent; up != PW_NO_WIDGET;
             up = pw_state_widget(state, up)->parent) {
            depth++;
        }
        add_widget(out, state, i, depth);
        for (int j = 0; j < pw_state_n_shapes(state); j++) {
            if (pw_state_shape(state, j)->widget == i) {
                add_shape(out, state, pw_state_shape(state, j), depth + 1);
            }
        }
    }
    if (!state->has_shapes) {
        g_string_append(out, "# No shapes: there is no probe for this program's toolkit.\n");
    }
    return g_string_free(out, FALSE);
}
