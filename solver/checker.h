/* Checking names and types, so that no spec fails on them during a run. */
#pragma once

#include "solver/syntax.h"

/* Resolves every type and property of the parsed `specs`, and sets what each expression depends on. */
void pw_check(PwSpecs *specs, PwFaults *faults);
