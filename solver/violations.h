/* Turning breaches and misses into violations. */
#pragma once

#include "solver/rule.h"

/* An empty array of PwViolation. */
GPtrArray *pw_violations_new(void);

/* Adds a violation for each cause among `breaches` (PwBreach), which it reorders. Their bindings are things
 * of `origin`; where that is not the current state, they are obligations that have now been missed. */
void pw_violations_of_rule(GPtrArray *violations, PwEval *eval, const PwDefinition *rule, PwScene *origin,
                           GPtrArray *breaches);

/* Adds the nearest miss of an object that does not hold. */
void pw_violations_of_object(GPtrArray *violations, PwEval *eval, const PwDefinition *object);
