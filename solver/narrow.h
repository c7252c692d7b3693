/* Ruling candidates out before a search with many variables. One that has no partner in a clause between two
 * variables is in no binding, so an object that is absent is mostly found absent in near-linear time. */
#pragma once

#include "solver/domains.h"

/* Drops candidates that cannot be part of a binding that gives at least `floor`. */
void pw_narrow(PwDomains *domains, PwEval *eval, PwTruth floor);
