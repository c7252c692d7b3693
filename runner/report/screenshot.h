/* Screenshots as PNG files, with things marked on them. */
#pragma once

#include "capture/state/picture.h"
#include "capture/state/state.h"

/* Writes `picture` with `marks` (PwMark; may be NULL) drawn on it. */
gboolean pw_screenshot_save(const char *path, const PwPicture *picture, const GArray *marks, GError **error);

/* Outlines on `picture` what can be seen of each shape of `state`, in a colour for each kind. */
void pw_screenshot_outline_shapes(PwPicture *picture, const PwState *state);
