/* A state for people to read: what `inspect` prints. */
#pragma once

#include "capture/state/state.h"

/* The tree of widgets, each control with the selector that names it, and each widget with what it drew. */
char *pw_state_to_outline(const PwState *state);
