/* Triage takes a case one stage further: it confirms it from a fresh start, or shrinks it and settles whose
 * fault it is. */
#pragma once

#include "ripper/walk/model.h"
#include "runner/execute/run.h"

/* Works on the open case that matters most; see pw_casebook_claim() for `urgent`. The cause of a crash or a
 * hang goes into `model`, unless that is NULL. FALSE if there was none, or the run is to stop. */
gboolean pw_triage_next(PwRun *run, PwWorker *worker, gboolean urgent, PwModel *model);
