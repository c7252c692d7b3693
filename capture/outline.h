/* Recognising what one connected piece of a drawn path is. */
#pragma once

#include "capture/state/state.h"

/* A point along a path. Curves are held as short straight steps. */
typedef struct {
    PwPoint at;
    gboolean curved; /* the step that ends here is part of a curve */
} PwVertex;

typedef struct {
    PwShapeKind kind; /* PW_SHAPE_LINE for an open chain of any number of lines */
    PwBox box;        /* of an arc: that of its whole ellipse */
    double area;
    double start, extent;
    guint n_corners; /* of a line or polygon */
} PwOutline;

/* Append a step to `vertices` (PwVertex). A step that goes nowhere is left out. */
void pw_outline_add_line(GArray *vertices, PwPoint to);
void pw_outline_add_curve(GArray *vertices, PwPoint control1, PwPoint control2, PwPoint to);

/* Recognises `vertices`, of which there is at least one. A line's or polygon's corners are moved to the start
 * of the array. A rectangle may have rounded corners, and an arc may be closed as a pie or by its chord. */
PwOutline pw_outline_recognise(GArray *vertices, gboolean closed);
