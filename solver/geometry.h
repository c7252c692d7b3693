/* The positional operators on boxes. */
#pragma once

#include "solver/operators.h"

#include <math.h>

typedef enum {
    PW_LEFT,
    PW_TOP,
    PW_RIGHT,
    PW_BOTTOM,
    PW_SIDES,
} PwSide;

/* A box as its four edges, so that the box around two has exactly their edges. NAN if it is unknown. */
typedef struct {
    double at[PW_SIDES];
} PwEdges;

static inline PwEdges pw_edges_of(PwBox box)
{
    return (PwEdges){{box.x, box.y, pw_box_right(box), pw_box_bottom(box)}};
}

static inline PwEdges pw_edges_unknown(void)
{
    return (PwEdges){{NAN, NAN, NAN, NAN}};
}

static inline gboolean pw_edges_known(const PwEdges *edges)
{
    return !isnan(edges->at[PW_LEFT]);
}

static inline PwBox pw_edges_box(PwEdges e)
{
    return (PwBox){e.at[PW_LEFT], e.at[PW_TOP], e.at[PW_RIGHT] - e.at[PW_LEFT],
                   e.at[PW_BOTTOM] - e.at[PW_TOP]};
}

/* The box around both, and what they share. Unknown if either is. */
PwEdges pw_edges_around(PwEdges a, PwEdges b);
PwEdges pw_edges_shared(PwEdges a, PwEdges b);

/* Whether `a op b` holds for two known boxes. */
gboolean pw_edges_relate(PwOp op, const PwEdges *a, const PwEdges *b, double tolerance);

/* How many pixels an edge would have to move for `a op b` to hold, or with `negated` to fail. */
double pw_edges_miss(PwOp op, const PwEdges *a, const PwEdges *b, double tolerance, gboolean negated);

/* Bounds on each edge of a box. */
typedef struct {
    PwEdges low, high;
} PwRange;

PwRange pw_range_all(void);

/* Narrows `range` to hold every box b for which `b op other` can hold, or `other op b` if `swapped`. */
void pw_range_narrow(PwRange *range, PwOp op, gboolean swapped, const PwEdges *other, double tolerance);
