/* What --skip-rule leaves out. */
#include "runner/settings/settings.h"

static gboolean selects_any(const PwSelector *selector, const PwState *state, const GArray *widgets)
{
    g_autoptr(GArray) matches = pw_selector_match(selector, state);
    for (guint i = 0; i < matches->len; i++) {
        for (guint j = 0; j < widgets->len; j++) {
            if (pw_state_is_within(state, g_array_index(widgets, int, j), g_array_index(matches, int, i))) {
                return TRUE;
            }
        }
    }
    return FALSE;
}

gboolean pw_rule_skips_cover(const GPtrArray *skips, const char *rule, const PwState *state,
                             const GArray *widgets)
{
    for (guint i = 0; i < skips->len; i++) {
        const PwRuleSkip *skip = g_ptr_array_index(skips, i);
        if (g_str_equal(skip->rule, rule) &&
            (!skip->selector || (widgets && selects_any(skip->selector, state, widgets)))) {
            return TRUE;
        }
    }
    return FALSE;
}
