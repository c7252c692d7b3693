/* The source that plays a list of steps once, from a fresh start, and ends at the first that fails. */
#pragma once

#include "ripper/source.h"

/* Keeps a reference to `steps` (PwStep). */
PwSource *pw_replay_new(GPtrArray *steps);
