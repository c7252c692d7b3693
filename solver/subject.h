/* What a defect is about, in words that are the same in every state that shows it. Breaches with one subject
 * have one cause, and are one violation. */
#pragma once

#include "solver/rule.h"

/* The subject of each of `breaches` (PwBreach), whose bindings are things of `scene`. */
GStrv pw_subjects_of(const PwScene *scene, const GPtrArray *breaches);
