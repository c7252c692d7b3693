/* What the model learns from one event: what it opened, closed, brought up and changed. */
#pragma once

#include "ripper/walk/view.h"

/* `view` is the first of a launch. */
void pw_learn_launch(PwModel *model, const PwView *view);

/* `event`, or PW_NO_EVENT for a step that is none, led from `before` to `after`. `trail` ends with its step.
 */
void pw_learn_event(PwModel *model, int event, const PwView *before, const PwView *after, PwTrail *trail);
