#include "solver/subject.h"

#include "solver/facts.h"
#include "solver/natural.h"

#include <string.h>

/* This many culprits with one parent have a common cause. */
#define CROWD 6

/* A widget that shows a row or list of like items, which go wrong together. */
static gboolean is_collection(PwRole role)
{
    return role == PW_ROLE_TOOLBAR || role == PW_ROLE_MENUBAR || role == PW_ROLE_STATUSBAR ||
           role == PW_ROLE_POPUP || role == PW_ROLE_TABLIST || role == PW_ROLE_LIST || role == PW_ROLE_TABLE;
}

/* A widget in which the names are the user's data, or change as the program is used. */
static gboolean holds_data(PwRole role)
{
    return role == PW_ROLE_STATUSBAR || role == PW_ROLE_LIST || role == PW_ROLE_TABLE ||
           role == PW_ROLE_COMBOBOX || role == PW_ROLE_ENTRY || role == PW_ROLE_TABLIST ||
           role == PW_ROLE_POPUP || role == PW_ROLE_PROGRESSBAR;
}

static gboolean has_fixed_name(PwRole role)
{
    return role == PW_ROLE_LABEL || role == PW_ROLE_BUTTON || role == PW_ROLE_TOGGLEBUTTON ||
           role == PW_ROLE_CHECKBOX || role == PW_ROLE_RADIO || role == PW_ROLE_MENU ||
           role == PW_ROLE_MENUITEM || role == PW_ROLE_EXPANDER || role == PW_ROLE_LINK;
}

/* The collection that `widget` is an item of, or else `widget`. A tab's page is no item of the tab list. */
static int anchor_of(const PwState *state, int widget)
{
    PwBox box = pw_state_widget(state, widget)->box;
    for (int w = widget;; w = pw_state_widget(state, w)->parent) {
        const PwWidget *outer = pw_state_widget(state, w);
        if (is_collection(outer->role)) {
            return w;
        }
        if (pw_widget_is_layer(outer) || (outer->role == PW_ROLE_TAB && w != widget &&
                                          pw_box_is_empty(pw_box_intersect(outer->box, box)))) {
            return widget;
        }
    }
}

/* The first fixed caption in `widget`, which tells it from others in the same place. */
static const char *caption_of(const PwState *state, int widget)
{
    const PwWidget *whole = pw_state_widget(state, widget);
    for (int w = widget; w < whole->end;) {
        const PwWidget *part = pw_state_widget(state, w);
        if (has_fixed_name(part->role) && *part->name) {
            return part->name;
        }
        if (w == widget && (*part->label || (*part->tooltip && pw_role_is_control(part->role)))) {
            return *part->label ? part->label : part->tooltip;
        }
        w = holds_data(part->role) ? part->end : w + 1;
    }
    return "";
}

/* Counts and times in a caption change from state to state. */
static void append_caption(GString *out, const char *caption)
{
    g_autofree char *stem = g_strdup(caption);
    pw_natural_stem(stem);
    g_string_append_printf(out, "%s%s", *stem ? ":" : "", stem);
}

/* `widget` and the landmarks around it, innermost first. Plain containers are left out, since programs
 * rebuild them as panes come and go; so is what lies outside a menu, since one menu is shown in several
 * places. */
static GArray *landmarks_of(const PwState *state, int widget)
{
    GArray *path = g_array_new(FALSE, FALSE, sizeof(int));
    for (int w = widget; w != PW_NO_WIDGET; w = pw_state_widget(state, w)->parent) {
        const PwWidget *outer = pw_state_widget(state, w);
        if (w == widget || *outer->id || outer->parent == PW_NO_WIDGET || outer->role == PW_ROLE_MENU ||
            outer->role == PW_ROLE_COMBOBOX) {
            g_array_append_val(path, w);
        }
        if (w != widget && outer->role == PW_ROLE_MENU) {
            break;
        }
    }
    return path;
}

static char *widget_subject(const PwState *state, int widget)
{
    g_autoptr(GArray) path = landmarks_of(state, widget);
    GString *out = g_string_new(NULL);
    for (guint i = path->len; i-- > 0;) {
        const PwWidget *step = pw_state_widget(state, g_array_index(path, int, i));
        g_string_append_printf(out, "/%s", *step->class_name ? step->class_name : pw_role_name(step->role));
        if (*step->id) {
            g_string_append_printf(out, "#%s", step->id);
        } else if ((i > 0 && step->role == PW_ROLE_MENU) ||
                   (i == 0 && step->role == PW_ROLE_DIALOG && *step->name)) {
            append_caption(out, step->name);
        } else if (i == 0) {
            append_caption(out, caption_of(state, widget));
        }
    }
    return g_string_free(out, FALSE);
}

static char *thing_subject(const PwScene *scene, int thing)
{
    const PwThing *it = pw_scene_thing(scene, thing);
    if (it->owner != PW_NO_WIDGET) {
        return widget_subject(scene->state, anchor_of(scene->state, it->owner));
    }
    /* With no widget to go by, as in a trace. */
    return it->match ? g_strdup(it->match->object->spec.name)
                     : g_strconcat(pw_shape_kind_name(it->shape->kind), ":", it->shape->text.full, NULL);
}

static int compare_strings(gconstpointer a, gconstpointer b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

static char *bound_subject(const PwScene *scene, const PwBreach *breach)
{
    g_autoptr(GPtrArray) parts = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < breach->variables->len; i++) {
        g_ptr_array_add(parts, thing_subject(scene, breach->bindings[i].thing));
    }
    g_ptr_array_sort(parts, compare_strings);
    for (guint i = parts->len; i-- > 1;) {
        if (strcmp(parts->pdata[i], parts->pdata[i - 1]) == 0) {
            g_ptr_array_remove_index(parts, i);
        }
    }
    g_ptr_array_add(parts, NULL);
    return g_strjoinv(" + ", (char **)parts->pdata);
}

/* One dialog is shown under several titles, as in "Add" and "Edit". Where it has no id, a culprit with a
 * caption tells it better. */
static gboolean is_told_by_culprit(const PwScene *scene, const PwBreach *breach)
{
    const PwWidget *whole = pw_scene_thing(scene, breach->per_thing)->widget;
    if (!whole || whole->role != PW_ROLE_DIALOG || *whole->id || breach->variables->len == 0) {
        return FALSE;
    }
    int culprit = pw_scene_thing(scene, breach->bindings[0].thing)->owner;
    return culprit != PW_NO_WIDGET && *caption_of(scene->state, culprit);
}

static char *own_subject(const PwScene *scene, const GPtrArray *breaches, const PwBreach *breach)
{
    if (breach->per_text || breach->per_thing == PW_NO_THING) {
        return breach->per_text ? g_strdup(breach->per_text) : bound_subject(scene, breach);
    }
    PwBreach **first = (PwBreach **)breaches->pdata;
    while ((*first)->expression != breach->expression || (*first)->per_thing != breach->per_thing) {
        first++;
    }
    return is_told_by_culprit(scene, *first) ? bound_subject(scene, *first)
                                             : thing_subject(scene, breach->per_thing);
}

/* The widget that a breach is first about, or PW_NO_WIDGET if it needs no grouping by its neighbours. */
static int culprit_of(const PwScene *scene, const PwBreach *breach)
{
    int thing = breach->per_thing;
    if (thing == PW_NO_THING && !breach->per_text && breach->variables->len) {
        thing = breach->bindings[0].thing;
    }
    int owner = thing == PW_NO_THING ? PW_NO_WIDGET : pw_scene_thing(scene, thing)->owner;
    return owner == PW_NO_WIDGET ? owner : anchor_of(scene->state, owner);
}

GStrv pw_subjects_of(const PwScene *scene, const GPtrArray *breaches)
{
    const PwState *state = scene->state;
    /* Both are indexed by a widget plus one. */
    g_autofree guint8 *is_culprit = g_new0(guint8, state->widgets->len + 1);
    g_autofree guint *culprits_in = g_new0(guint, state->widgets->len + 1);
    g_autofree int *parents = g_new(int, breaches->len);
    for (guint i = 0; i < breaches->len; i++) {
        int culprit = culprit_of(scene, breaches->pdata[i]);
        parents[i] = culprit == PW_NO_WIDGET ? PW_NO_WIDGET : pw_state_widget(state, culprit)->parent;
        culprits_in[parents[i] + 1] += !is_culprit[culprit + 1];
        is_culprit[culprit + 1] = TRUE;
    }
    GStrv subjects = g_new0(char *, breaches->len + 1);
    for (guint i = 0; i < breaches->len; i++) {
        const PwBreach *breach = breaches->pdata[i];
        gboolean crowded = parents[i] != PW_NO_WIDGET && culprits_in[parents[i] + 1] >= CROWD;
        g_autofree char *about =
            crowded ? widget_subject(state, parents[i]) : own_subject(scene, breaches, breach);
        subjects[i] = g_strdup_printf("%u %s", breach->expression + 1, about);
    }
    return subjects;
}
