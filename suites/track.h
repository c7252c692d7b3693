/* The track of one launch: its steps, and where each one led. */
#pragma once

#include "ripper/step.h"

typedef struct {
    GPtrArray *steps; /* PwStep */
    GArray *screens;  /* guint64: the window, pages and menus in front before each step, and after the last */
} PwTrack;

/* `first` is the state that the steps start from, or NULL if there was none. */
PwTrack *pw_track_new(const PwState *first);
PwTrack *pw_track_copy(const PwTrack *track);
void pw_track_free(PwTrack *track);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PwTrack, pw_track_free)

/* `after` is NULL if the program did not outlive the step. */
void pw_track_add(PwTrack *track, PwStep *step, const PwState *after);

/* The last `kept` steps (PwStep), after only those earlier ones that lead to where they start: every detour
 * that came back to the same screen is cut out. Most faults need no more, so this saves shrinking. */
GPtrArray *pw_track_shortcut(const PwTrack *track, guint kept);
