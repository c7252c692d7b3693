/* Making a step fit a state that it was not written for, because earlier steps have been left out. */
#pragma once

#include "ripper/step.h"

/* `step` aimed at the one widget that its target must mean, if only a title or a count in its selector is
 * out of date; otherwise NULL. */
PwStep *pw_remedy_retarget(const PwStep *step, const PwState *state);

/* A step that closes the menu or the modal window that keeps `step` from its target; otherwise NULL. */
PwStep *pw_remedy_unblock(const PwStep *step, const PwState *state);
