/* Reading a probe's snapshot into a state. */
#pragma once

#include "capture/reader.h"
#include "capture/state/state.h"

/* Adds the widgets and shapes that `reader` holds. If they are malformed, it adds nothing and returns FALSE.
 */
gboolean pw_scene_read(PwState *state, PwReader *reader);
