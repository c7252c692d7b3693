#include "ripper/denial.h"

#include <string.h>

gboolean pw_denial_mark(const PwSelector *selector, const PwState *state, guint8 *denied)
{
    g_autoptr(GArray) matches = pw_selector_match(selector, state);
    for (guint i = 0; i < matches->len; i++) {
        int index = g_array_index(matches, int, i);
        memset(denied + index, 1, (gsize)(pw_state_widget(state, index)->end - index));
    }
    return matches->len > 0;
}

gboolean pw_denial_bars_keys(const PwState *state, int window, const guint8 *denied)
{
    for (int i = window; i < pw_state_widget(state, window)->end; i++) {
        if (denied[i] && pw_state_widget(state, i)->role != PW_ROLE_MENUITEM) {
            return TRUE;
        }
    }
    return FALSE;
}

static gboolean aims_at(const PwSelector *target, const PwState *state, const guint8 *denied)
{
    int widget = target ? pw_selector_resolve(target, state, NULL) : PW_NO_WIDGET;
    return widget != PW_NO_WIDGET && denied[widget];
}

/* Escape and accelerators do not work the control that has the focus. */
static gboolean goes_to_focus(const PwStep *step)
{
    if (step->verb == PW_VERB_KEY) {
        return !g_str_equal(step->text, "Escape") && !strstr(step->text, "ctrl+") &&
               !strstr(step->text, "alt+");
    }
    return step->verb == PW_VERB_TYPE && !step->target;
}

gboolean pw_denial_forbids(const GPtrArray *selectors, const PwStep *step, const PwState *state)
{
    if (selectors->len == 0 || !pw_verb_is_input(step->verb)) {
        return FALSE;
    }
    g_autofree guint8 *denied = g_malloc0((gsize)pw_state_n_widgets(state) + 1);
    for (guint i = 0; i < selectors->len; i++) {
        pw_denial_mark(g_ptr_array_index(selectors, i), state, denied);
    }
    for (int i = 0; goes_to_focus(step) && i < pw_state_n_widgets(state); i++) {
        if ((pw_state_widget(state, i)->flags & PW_WIDGET_ACTIVE) && pw_denial_bars_keys(state, i, denied)) {
            return TRUE;
        }
    }
    return aims_at(step->target, state, denied) || aims_at(step->destination, state, denied);
}
