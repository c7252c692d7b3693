/* Choosing a selector for a widget. Each candidate is tried on the state, and the first that matches the
 * widget and nothing else is taken, so the result never relies on how pw_selector_resolve() breaks ties. */
#include "ripper/selector_parts.h"

#include <string.h>

/* A caption of more bytes is a sentence or data, and an id names the widget better. */
#define LONG_CAPTION 80

/* The ways to name a widget without its surroundings, best first. */
typedef struct {
    PwSelector *keys[2];
    guint count;
} Keys;

static void keys_clear(Keys *keys)
{
    for (guint i = 0; i < keys->count; i++) {
        pw_selector_unref(keys->keys[i]);
    }
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Keys, keys_clear)

static gboolean is_main_window(const PwState *state, int widget)
{
    if (pw_state_widget(state, widget)->role != PW_ROLE_WINDOW) {
        return FALSE;
    }
    int first = 0;
    while (pw_state_widget(state, first)->role != PW_ROLE_WINDOW) {
        first++;
    }
    return first == widget;
}

static Keys keys_of(const PwState *state, int widget)
{
    const PwWidget *self = pw_state_widget(state, widget);
    /* A main window's title changes with the document. */
    const char *caption = is_main_window(state, widget) ? "" : pw_widget_caption(state, widget);
    gboolean id_first = strlen(caption) > LONG_CAPTION;
    Keys keys = {0};
    if (*self->id && id_first) {
        keys.keys[keys.count++] = pw_selector_new(self->role, NULL, self->id, 0, NULL);
    }
    if (*caption) {
        keys.keys[keys.count++] = pw_selector_new(self->role, caption, NULL, 0, NULL);
    }
    if (*self->id && !id_first) {
        keys.keys[keys.count++] = pw_selector_new(self->role, NULL, self->id, 0, NULL);
    }
    return keys;
}

static gboolean matches_only(const PwSelector *selector, const PwState *state, int widget)
{
    g_autoptr(GArray) matches = pw_selector_match(selector, state);
    return matches->len == 1 && g_array_index(matches, int, 0) == widget;
}

static PwSelector *unique_key(const Keys *keys, const PwState *state, int widget)
{
    for (guint i = 0; i < keys->count; i++) {
        if (matches_only(keys->keys[i], state, widget)) {
            return pw_selector_ref(keys->keys[i]);
        }
    }
    return NULL;
}

/* Whether the role alone is a fair name, where the state has only one such widget. */
static gboolean is_landmark(const PwWidget *widget)
{
    switch (widget->role) {
    case PW_ROLE_WINDOW:
    case PW_ROLE_DIALOG:
    case PW_ROLE_TOOLTIP:
    case PW_ROLE_TOOLBAR:
    case PW_ROLE_STATUSBAR:
    case PW_ROLE_MENUBAR:
    case PW_ROLE_TABLE:
    case PW_ROLE_LIST:
        return TRUE;
    case PW_ROLE_POPUP:
        return widget->parent == PW_NO_WIDGET;
    default:
        return FALSE;
    }
}

/* A selector of one part, with no `nth`, for `widget` alone; or NULL. */
static PwSelector *good_name(const PwState *state, int widget)
{
    const PwWidget *self = pw_state_widget(state, widget);
    g_auto(Keys) keys = keys_of(state, widget);
    PwSelector *key = unique_key(&keys, state, widget);
    if (key || !is_landmark(self)) {
        return key;
    }
    g_autoptr(PwSelector) bare = pw_selector_new(self->role, NULL, NULL, 0, NULL);
    return matches_only(bare, state, widget) ? g_steal_pointer(&bare) : NULL;
}

/* `key` inside `within`, with `nth` if that is needed and allowed; NULL if that does not name `widget`. */
static PwSelector *place(const PwSelector *key, PwSelector *within, gboolean count, const PwState *state,
                         int widget)
{
    g_autoptr(PwSelector) selector = pw_selector_new(key->role, key->name, key->id, 0, within);
    g_autoptr(GArray) matches = pw_selector_match(selector, state);
    for (guint i = 0; i < matches->len && (count || matches->len == 1); i++) {
        if (g_array_index(matches, int, i) == widget) {
            selector->nth = matches->len > 1 ? i + 1 : 0;
            return g_steal_pointer(&selector);
        }
    }
    return NULL;
}

/* `key` inside the window around `widget`, where that has a title to go by and is enough. */
static PwSelector *in_titled_window(const PwSelector *key, const PwState *state, int widget)
{
    int window = pw_state_enclosing(state, pw_state_widget(state, widget)->parent, PW_ROLE_DIALOG);
    window = window == PW_NO_WIDGET ? pw_state_root(state, widget) : window;
    g_autoptr(PwSelector) name = window == widget ? NULL : good_name(state, window);
    return name && name->name ? place(key, name, FALSE, state, widget) : NULL;
}

/* `key` inside the nearest ancestor with a good name, or else inside its top-level window or tooltip. */
static PwSelector *in_nearest_ancestor(const PwSelector *key, const PwState *state, int widget)
{
    for (int i = pw_state_widget(state, widget)->parent; i != PW_NO_WIDGET;) {
        const PwWidget *ancestor = pw_state_widget(state, i);
        gboolean last = ancestor->parent == PW_NO_WIDGET || ancestor->role == PW_ROLE_TOOLTIP;
        g_autoptr(PwSelector) name = last ? pw_selector_for_widget(state, i) : good_name(state, i);
        if (name) {
            return place(key, name, TRUE, state, widget);
        }
        i = ancestor->parent;
    }
    return place(key, NULL, TRUE, state, widget);
}

PwSelector *pw_selector_for_widget(const PwState *state, int widget)
{
    PwSelector *selector = good_name(state, widget);
    if (selector) {
        return selector;
    }
    g_auto(Keys) keys = keys_of(state, widget);
    g_autoptr(PwSelector) bare = pw_selector_new(pw_state_widget(state, widget)->role, NULL, NULL, 0, NULL);
    const PwSelector *key = keys.count ? keys.keys[0] : bare;
    selector = in_titled_window(key, state, widget);
    return selector ? selector : in_nearest_ancestor(key, state, widget);
}
