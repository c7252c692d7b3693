/* Getting rid of a popup or a window that is in the way, by one means after another. */
#pragma once

#include "ripper/walk/view.h"

typedef struct {
    GHashTable *attempts; /* a place: how often it has been asked to go */
    guint total;
} PwEscape;

void pw_escape_init(PwEscape *escape);
void pw_escape_clear(PwEscape *escape);

/* Forgets the attempts so far. */
void pw_escape_reset(PwEscape *escape);

/* The next step towards closing the open popup or, with none, `window`. `event` gets the event that the step
 * carries out, if any. NULL once nothing is left to try. */
PwStep *pw_escape_step(PwEscape *escape, const PwModel *model, const PwView *view, const PwOpenPlace *window,
                       int *event);
