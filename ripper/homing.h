/* Finding the pointer position at which a dragged knob gives a wanted value, from the values seen so far. It
 * needs no knowledge of the trough's ends, the knob's size, or which end is the minimum. */
#pragma once

#include <glib.h>

typedef struct {
    double position, value;
} PwReading;

typedef struct {
    double wanted;
    double first, last; /* the positions allowed */
    double slope;       /* pixels for a unit of value; a guess to begin with */

    /* The rest starts as zero. */
    guint readings;
    PwReading latest, below, above;
    gboolean has_below, has_above, turned;
} PwHoming;

/* Takes the value that a position gave, and returns the whole position to try next: the same one if no other
 * is better. */
double pw_homing_next(PwHoming *homing, PwReading reading);
