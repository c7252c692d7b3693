/* --retest: playing the repros of what failed in an earlier run. */
#pragma once

#include "runner/settings/settings.h"

/* Returns the exit status, or sets `error`. */
int pw_retest(const PwSettings *given, GError **error);
