/* Writing a state as JSON, with a widget or a shape on each line, so that grep and diff work on it. */
#include "capture/state/json.h"

#include "base/printable.h"
#include "capture/state/json_members.h"

#include <float.h>
#include <math.h>
#include <string.h>

/* The text is put together here, and not by Jansson, for two reasons: Jansson has one precision for all the
 * numbers of a document, and it leaves a program's C1 control characters raw for a terminal to obey. */

static void append_number(GString *out, double number, double limit)
{
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    number = isnan(number) ? 0 : CLAMP(number, -limit, limit);
    if (fabs(number) < 1e15 && number == floor(number)) {
        g_string_append_printf(out, "%" G_GINT64_FORMAT, (gint64)number);
        return;
    }
    g_ascii_formatd(text, sizeof text, "%.15g", number);
    g_string_append(out,
                    g_ascii_strtod(text, NULL) == number ? text : g_ascii_dtostr(text, sizeof text, number));
}

static void append_coordinates(GString *out, const double *numbers, int count)
{
    for (int i = 0; i < count; i++) {
        g_string_append(out, i ? ", " : "[");
        append_number(out, numbers[i], PW_JSON_MAX_COORDINATE);
    }
    g_string_append_c(out, ']');
}

static void append_flags(GString *out, guint flags)
{
    g_string_append_c(out, '[');
    for (guint bit = 0; pw_json_flag_names[bit]; bit++) {
        if (flags & (1U << bit)) {
            g_string_append_printf(out, "%s\"%s\"", flags & ((1U << bit) - 1) ? ", " : "",
                                   pw_json_flag_names[bit]);
        }
    }
    g_string_append_c(out, ']');
}

static void append_value(GString *out, PwJsonType type, const void *value)
{
    const PwBox *box = value;
    switch (type) {
    case PW_JSON_TEXT:
        pw_printable_quote(out, *(const char *const *)value);
        break;
    case PW_JSON_NUMBER:
        append_number(out, *(const double *)value, DBL_MAX);
        break;
    case PW_JSON_INT:
    case PW_JSON_INDEX:
        g_string_append_printf(out, "%d", *(const int *)value);
        break;
    case PW_JSON_XID:
        g_string_append_printf(out, "%u", *(const guint32 *)value);
        break;
    case PW_JSON_BOOLEAN:
        g_string_append(out, "true");
        break;
    case PW_JSON_BOX:
        append_coordinates(out, (double[]){box->x, box->y, box->width, box->height}, 4);
        break;
    case PW_JSON_FLAGS:
        append_flags(out, *(const guint *)value);
        break;
    case PW_JSON_HANDLE:
        g_string_append_printf(out, "\"0x%" G_GINT64_MODIFIER "x\"", *(const guint64 *)value);
        break;
    case PW_JSON_COLOR:
        g_string_append_printf(out, "\"#%08x\"", *(const guint32 *)value);
        break;
    }
}

static gboolean has_default(const PwJsonMember *member, const char *owner)
{
    const void *value = owner + member->offset;
    const void *like = member->like ? owner + member->like : NULL;
    switch (member->type) {
    case PW_JSON_TEXT:
        return strcmp(*(const char *const *)value, like ? *(const char *const *)like : "") == 0;
    case PW_JSON_NUMBER:
        return *(const double *)value == 0;
    case PW_JSON_INDEX:
        return *(const int *)value == PW_NO_WIDGET;
    case PW_JSON_HANDLE:
        return *(const guint64 *)value == 0;
    case PW_JSON_BOX: {
        PwBox a = *(const PwBox *)value;
        PwBox b = like ? *(const PwBox *)like : (PwBox){0};
        return a.x == b.x && a.y == b.y && a.width == b.width && a.height == b.height;
    }
    default:
        return *(const guint32 *)value == 0;
    }
}

static void append_members(GString *out, const PwJsonMember *member, const void *owner)
{
    for (; member->key; member++) {
        if (!has_default(member, owner)) {
            g_string_append_printf(out, "%s\"%s\": ", out->str[out->len - 1] == '{' ? "" : ", ", member->key);
            append_value(out, member->type, (const char *)owner + member->offset);
        }
    }
}

static void append_widget(GString *out, const PwState *state, int index)
{
    const PwWidget *widget = pw_state_widget(state, index);
    g_string_append_printf(out, "\"index\": %d, \"role\": \"%s\"", index, pw_role_name(widget->role));
    append_members(out, pw_json_widget_members, widget);
}

static void append_shape(GString *out, const PwState *state, int index)
{
    PwShape shape = *pw_state_shape(state, index);
    /* A widget implies its window. */
    shape.window = shape.widget == PW_NO_WIDGET ? shape.window : PW_NO_WIDGET;
    g_string_append_printf(out, "\"kind\": \"%s\"", pw_shape_kind_name(shape.kind));
    append_members(out, pw_json_shape_members, &shape);
    for (guint i = 0; i < shape.n_points; i++) {
        PwPoint point = pw_state_points(state, &shape)[i];
        g_string_append(out, i ? ", " : ", \"points\": [");
        append_coordinates(out, (double[]){point.x, point.y}, 2);
    }
    g_string_append(out, shape.n_points ? "]" : "");
}

static void append_list(GString *out, const char *key, const PwState *state, int count,
                        void (*append)(GString *, const PwState *, int))
{
    g_string_append_printf(out, ",\n \"%s\": [", key);
    for (int i = 0; i < count; i++) {
        g_string_append(out, i ? ",\n  {" : "\n  {");
        append(out, state, i);
        g_string_append_c(out, '}');
    }
    g_string_append_c(out, ']');
}

char *pw_state_to_json(const PwState *state)
{
    GString *out = g_string_new("{\"version\": " G_STRINGIFY(PW_JSON_VERSION));
    append_members(out, pw_json_state_members, state);
    g_string_append(out, state->has_widgets ? "" : ", \"has_widgets\": false");
    g_string_append(out, state->has_shapes ? "" : ", \"has_shapes\": false");
    g_string_append(out, ",\n \"event\": {");
    append_members(out, pw_json_event_members, &state->event);
    g_string_append_c(out, '}');
    append_list(out, "widgets", state, pw_state_n_widgets(state), append_widget);
    append_list(out, "shapes", state, pw_state_n_shapes(state), append_shape);
    return g_string_free(g_string_append(out, "}\n"), FALSE);
}
