/* Finding an object in a state. */
#pragma once

#include "solver/eval.h"

/* The windows (int) that have a thing in them, and PW_NO_WIDGET for the things that are in none. */
GArray *pw_windows_of(const PwScene *scene);

/* Whether the object has a match. This stops at the first. */
gboolean pw_object_holds(PwEval *eval, const PwDefinition *object);

/* The object's matches (int, things), ordered by their parts. The scene keeps them. */
const GArray *pw_matches_of(PwEval *eval, const PwDefinition *object);
