#include "suites/track.h"

#include "base/digest.h"

static guint64 screen_of(const PwState *state)
{
    guint64 digest = PW_DIGEST_START;
    for (int i = 0; i < pw_state_n_widgets(state); i++) {
        const PwWidget *widget = pw_state_widget(state, i);
        const PwWidget *root = pw_state_widget(state, pw_state_root(state, i));
        if (widget->flags & PW_WIDGET_ACTIVE) {
            digest = pw_digest_number(digest, widget->xid);
        } else if (widget->role == PW_ROLE_POPUP) {
            digest = pw_digest_number(digest, widget->handle ? widget->handle : widget->xid);
        } else if (widget->role == PW_ROLE_TAB && (widget->flags & PW_WIDGET_SELECTED) &&
                   root->role == PW_ROLE_DIALOG && (root->flags & PW_WIDGET_ACTIVE)) {
            digest = pw_digest_text(digest, widget->name);
        }
    }
    return digest;
}

PwTrack *pw_track_new(const PwState *first)
{
    PwTrack *track = g_new(PwTrack, 1);
    *track = (PwTrack){pw_steps_new(), g_array_new(FALSE, FALSE, sizeof(guint64))};
    guint64 screen = first ? screen_of(first) : 0;
    g_array_append_val(track->screens, screen);
    return track;
}

PwTrack *pw_track_copy(const PwTrack *track)
{
    PwTrack *copy = g_new(PwTrack, 1);
    *copy = (PwTrack){pw_track_shortcut(track, track->steps->len), g_array_copy(track->screens)};
    return copy;
}

void pw_track_free(PwTrack *track)
{
    if (track) {
        g_ptr_array_unref(track->steps);
        g_array_unref(track->screens);
        g_free(track);
    }
}

void pw_track_add(PwTrack *track, PwStep *step, const PwState *after)
{
    guint64 screen = after ? screen_of(after) : 0;
    g_ptr_array_add(track->steps, pw_step_ref(step));
    g_array_append_val(track->screens, screen);
}

GPtrArray *pw_track_shortcut(const PwTrack *track, guint kept)
{
    const guint64 *screens = &g_array_index(track->screens, guint64, 0);
    guint start = track->steps->len - MIN(kept, track->steps->len);
    GPtrArray *steps = pw_steps_new();
    for (guint at = 0; at < track->steps->len; at++) {
        for (guint later = start; later > at; later--) {
            if (screens[later] == screens[at]) {
                at = later;
            }
        }
        if (at < track->steps->len) {
            g_ptr_array_add(steps, pw_step_ref(g_ptr_array_index(track->steps, at)));
        }
    }
    return steps;
}
