/* Exploring: the workers' walks through each scenario in turn, with what they find confirmed within the
 * budget. */
#pragma once

#include "runner/execute/run.h"
#include "suites/campaign.h"

/* `scenarios` (PwScenario) share the budget equally. The first starts from `model`, which it adds to; it is
 * saved in the run directory. `texts` (char *) are typed. */
void pw_explore(PwRun *run, const GPtrArray *scenarios, PwModel *model, const GPtrArray *texts);
