/* What the user's --deny selectors forbid. */
#pragma once

#include "ripper/step.h"

/* Sets `denied` (one for each widget of `state`) for all that `selector` matches and all within that.
 * Returns whether anything matched. */
gboolean pw_denial_mark(const PwSelector *selector, const PwState *state, guint8 *denied);

/* Whether a key that goes to `window` may work a control that is `denied`. */
gboolean pw_denial_bars_keys(const PwState *state, int window, const guint8 *denied);

/* Whether `step`, in `state`, could touch something that one of `selectors` (PwSelector) matches. */
gboolean pw_denial_forbids(const GPtrArray *selectors, const PwStep *step, const PwState *state);
