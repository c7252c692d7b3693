#include "ripper/expectation.h"

#include "base/printable.h"

#include <math.h>
#include <string.h>

char *pw_widget_mention(const PwState *state, int widget)
{
    GString *mention = g_string_new(pw_role_name(pw_state_widget(state, widget)->role));
    const char *caption = pw_widget_caption(state, widget);
    if (*caption) {
        g_string_append_c(mention, ' ');
        pw_printable_quote(mention, caption);
    }
    return g_string_free(mention, FALSE);
}

gboolean pw_value_parse_number(const char *text, double *number)
{
    g_autofree char *plain = g_strdelimit(g_strstrip(g_strdup(text)), ",", '.');
    char *end = NULL;
    *number = g_ascii_strtod(plain, &end);
    return end != plain && !*end && isfinite(*number);
}

static gboolean is_range(PwRole role)
{
    return role == PW_ROLE_SLIDER || role == PW_ROLE_SPINBUTTON || role == PW_ROLE_SCROLLBAR ||
           role == PW_ROLE_PROGRESSBAR;
}

/* A widget that holds no value of its own, such as a label, has its text as one. */
static const char *value_of(const PwState *state, int index)
{
    const PwWidget *widget = pw_state_widget(state, index);
    gboolean holds =
        is_range(widget->role) || widget->role == PW_ROLE_ENTRY || widget->role == PW_ROLE_COMBOBOX;
    return holds || *widget->value ? widget->value : widget->name;
}

static gboolean has_value(const PwState *state, int widget, const char *value)
{
    const char *found = value_of(state, widget);
    double a = 0;
    double b = 0;
    if (is_range(pw_state_widget(state, widget)->role) && pw_value_parse_number(found, &a) &&
        pw_value_parse_number(value, &b)) {
        return fabs(a - b) <= 1e-9 * fmax(fabs(b), 1);
    }
    return strcmp(found, value) == 0;
}

/* A tab or a row counts as checked while it is selected. */
static gboolean is_checked(const PwWidget *widget)
{
    gboolean chosen = widget->role == PW_ROLE_TAB || widget->role == PW_ROLE_LISTITEM ||
                      (widget->role == PW_ROLE_CELL && !(widget->flags & PW_WIDGET_CHECKABLE));
    return (widget->flags & (chosen ? PW_WIDGET_SELECTED : PW_WIDGET_CHECKED)) != 0;
}

static gboolean meets(const PwStep *step, const char *value, const PwState *state, int index)
{
    const PwWidget *widget = pw_state_widget(state, index);
    switch (step->expectation) {
    case PW_EXPECT_VALUE:
        return has_value(state, index, value);
    case PW_EXPECT_CHECKED:
    case PW_EXPECT_UNCHECKED:
        return is_checked(widget) == (step->expectation == PW_EXPECT_CHECKED);
    case PW_EXPECT_ENABLED:
    case PW_EXPECT_DISABLED:
        return ((widget->flags & PW_WIDGET_ENABLED) != 0) == (step->expectation == PW_EXPECT_ENABLED);
    default:
        return TRUE;
    }
}

/* Says how the widget is, in the respect that the step asks about. */
static char *describe(const PwStep *step, const char *value, const PwState *state, int index)
{
    const PwWidget *widget = pw_state_widget(state, index);
    g_autofree char *mention = pw_widget_mention(state, index);
    GString *why = g_string_new(mention);
    switch (step->expectation) {
    case PW_EXPECT_VALUE:
        g_string_append(why, " has the value ");
        pw_printable_quote(why, value_of(state, index));
        if (!step->absent) {
            g_string_append(why, ", not ");
            pw_printable_quote(why, value);
        }
        break;
    case PW_EXPECT_CHECKED:
    case PW_EXPECT_UNCHECKED:
        g_string_append(why, is_checked(widget) ? " is checked" : " is not checked");
        break;
    case PW_EXPECT_ENABLED:
    case PW_EXPECT_DISABLED:
        g_string_append(why, widget->flags & PW_WIDGET_ENABLED ? " is enabled" : " is not enabled");
        break;
    default:
        g_string_append(why, " is showing");
    }
    return g_string_free(why, FALSE);
}

char *pw_expectation_judge(const PwStep *step, const char *value, const PwState *state, int *widget)
{
    if (!step->absent) {
        char *why = NULL;
        *widget = pw_selector_resolve(step->target, state, &why);
        if (*widget == PW_NO_WIDGET) {
            return why;
        }
        return meets(step, value, state, *widget) ? NULL : describe(step, value, state, *widget);
    }
    g_autoptr(GArray) matches = pw_selector_match(step->target, state);
    for (guint i = 0; i < matches->len; i++) {
        *widget = g_array_index(matches, int, i);
        if (meets(step, value, state, *widget)) {
            return describe(step, value, state, *widget);
        }
    }
    *widget = PW_NO_WIDGET;
    return NULL;
}
