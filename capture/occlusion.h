/* What can be seen of what was drawn. */
#pragma once

#include "capture/state/state.h"

/* A mapped top-level X window. */
typedef struct {
    guint32 xid;
    PwBox box;
} PwLayer;

/* Links `state`, sets `visible` on its widgets and shapes and `string` on its texts, and drops the shapes
 * that are wholly hidden. `layers` is the stacking order, lowest first. It also serves states with no shapes.
 */
void pw_occlusion_apply(PwState *state, const PwLayer *layers, guint n_layers);
