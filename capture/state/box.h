/* Boxes and points in screen pixels, y downward. */
#pragma once

#include <glib.h>

typedef struct {
    double x, y;
} PwPoint;

typedef struct {
    double x, y, width, height;
} PwBox;

static inline double pw_box_right(PwBox box)
{
    return box.x + box.width;
}

static inline double pw_box_bottom(PwBox box)
{
    return box.y + box.height;
}

static inline gboolean pw_box_is_empty(PwBox box)
{
    return box.width <= 0 || box.height <= 0;
}

/* What `a` and `b` share; an empty box if they share nothing. */
PwBox pw_box_intersect(PwBox a, PwBox b);

/* The box around both. */
PwBox pw_box_union(PwBox a, PwBox b);

/* Whether `inner` lies inside `outer`; edges may touch. */
gboolean pw_box_encloses(PwBox outer, PwBox inner);

gboolean pw_box_holds(PwBox box, PwPoint point);

PwPoint pw_box_centre(PwBox box);
