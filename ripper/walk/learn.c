#include "ripper/walk/learn.h"

#define MAX_STRENGTH 8.0

enum {
    MAX_AFFECTED = 64
};

/* How many controls must appear at once to be a new page. */
enum {
    PAGE_CONTROLS = 2
};

static void note_enabled(PwModel *model, const PwView *view, PwTrail *trail)
{
    for (guint i = 0; i < view->choices->len; i++) {
        const PwChoice *choice = &g_array_index(view->choices, PwChoice, i);
        PwModelEvent *event = pw_model_event(model, choice->event);
        if (choice->enabled) {
            event->traits |= PW_TRAIT_ENABLED;
            if (trail && !(event->traits & PW_TRAIT_AT_LAUNCH) &&
                (!event->witness || trail->length < event->witness->length)) {
                pw_trail_unref(event->witness);
                event->witness = pw_trail_ref(trail);
            }
        }
    }
}

void pw_learn_launch(PwModel *model, const PwView *view)
{
    for (guint i = 0; i < view->choices->len; i++) {
        const PwChoice *choice = &g_array_index(view->choices, PwChoice, i);
        if (choice->enabled) {
            pw_model_event(model, choice->event)->traits |= PW_TRAIT_AT_LAUNCH;
        }
    }
    note_enabled(model, view, NULL);
}

/* The place that `widget` of `view` is in. */
static const PwOpenPlace *place_of(const PwView *view, int widget)
{
    for (guint i = 0; i < view->places->len; i++) {
        const PwOpenPlace *open = &g_array_index(view->places, PwOpenPlace, i);
        if (pw_state_is_within(view->state, widget, open->widget)) {
            return open;
        }
    }
    return NULL;
}

static void learn_places(PwModel *model, int index, const PwView *before, const PwView *after)
{
    PwModelEvent *event = pw_model_event(model, index);
    const PwOpenPlace *own = place_of(before, pw_view_choice(before, index)->widget);
    if (own && pw_model_place(model, own->place)->role != PW_ROLE_POPUP &&
        !pw_view_place(after, own->handle)) {
        event->traits |= PW_TRAIT_CLOSES;
    }
    if (after->popups > before->popups) {
        event->traits |= PW_TRAIT_OPENS_MENU;
    }
    for (guint i = 0; i < after->places->len; i++) {
        const PwOpenPlace *open = &g_array_index(after->places, PwOpenPlace, i);
        const PwOpenPlace *old = pw_view_place(before, open->handle);
        const PwPlace *place = pw_model_place(model, open->place);
        if (open->layers == after->popups || place->role == PW_ROLE_POPUP) {
            pw_indexes_add(event->leads_to, open->place);
        }
        if (!old && place->role != PW_ROLE_POPUP) {
            event->traits |= place->modal ? PW_TRAIT_OPENS_MODAL : PW_TRAIT_OPENS_MODELESS;
        } else if (old && old->sight != open->sight) {
            event->strength = MAX(event->strength, 1);
        }
    }
}

/* Whether a choice is a lasting part of a window that both views have. */
static gboolean is_lasting(const PwModel *model, const PwChoice *choice, const PwView *view,
                           const PwView *other)
{
    const PwModelEvent *event = pw_model_event(model, choice->event);
    if ((event->traits & PW_TRAIT_IN_POPUP) || event->rank == PW_RANK_MINOR) {
        return FALSE;
    }
    const PwOpenPlace *open = place_of(view, choice->widget);
    return open && pw_view_place(other, open->handle);
}

/* `old` is what `choice` was before the event `index`, or NULL. */
static void learn_link(PwModel *model, int index, const PwChoice *old, const PwChoice *choice,
                       const PwView *after)
{
    gboolean is_new = !old || !old->enabled;
    PwModelEvent *other = pw_model_event(model, choice->event);
    other->shown_by = !old && !choice->enabled ? index : other->shown_by;
    /* A shortcut shows once its menu has been read, but needs no menu. */
    gboolean is_bycatch = other->action == PW_ACTION_SHORTCUT && after->popups > 0;
    if (choice->enabled && is_new && choice->event != index && !is_bycatch) {
        pw_model_link(model, index, choice->event)->hits++;
    }
}

static void learn_choices(PwModel *model, int index, const PwView *before, const PwView *after)
{
    PwModelEvent *event = pw_model_event(model, index);
    guint lasting = 0;
    guint changed = 0;
    guint appeared = 0;
    for (guint i = 0; i < after->choices->len; i++) {
        const PwChoice *choice = &g_array_index(after->choices, PwChoice, i);
        const PwChoice *old = pw_view_choice(before, choice->event);
        const PwModelEvent *other = pw_model_event(model, choice->event);
        learn_link(model, index, old, choice, after);
        if (!is_lasting(model, choice, after, before)) {
            continue;
        }
        lasting++;
        appeared += !old && other->role != PW_ROLE_CELL;
        changed += !old || old->enabled != choice->enabled;
        if ((!old || old->sight != choice->sight) && choice->enabled && other->role != PW_ROLE_MENU &&
            other->action != PW_ACTION_CLOSE && event->affects->len < MAX_AFFECTED) {
            pw_indexes_add(event->affects, choice->event);
        }
    }
    for (guint i = 0; i < before->choices->len; i++) {
        const PwChoice *old = &g_array_index(before->choices, PwChoice, i);
        if (!pw_view_choice(after, old->event) && is_lasting(model, old, before, after)) {
            lasting++;
            changed++;
        }
    }
    if (changed > 0) {
        double share = (double)changed / lasting;
        pw_model_place(model, event->place)->indexed |=
            appeared >= PAGE_CONTROLS && event->action == PW_ACTION_CLICK &&
            (event->role == PW_ROLE_CELL || event->role == PW_ROLE_LISTITEM);
        event->strength = MAX(event->strength, MIN(MAX_STRENGTH, 2 + 2 * MAX_STRENGTH * share));
    }
}

void pw_learn_event(PwModel *model, int event, const PwView *before, const PwView *after, PwTrail *trail)
{
    note_enabled(model, after, trail);
    if (event != PW_NO_EVENT) {
        learn_places(model, event, before, after);
        learn_choices(model, event, before, after);
    }
}
