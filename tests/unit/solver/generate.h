/* Random specs and states, small enough for plain loops and crowded enough for most relations to occur. */
#pragma once

#include "capture/state/state.h"

/* Up to two objects, the second of which can use the first, and a rule. */
char *generate_spec(GRand *random, gboolean temporal);

/* A state that comes after `before`, which may be NULL. */
PwState *generate_state(GRand *random, const PwState *before);
