/* A trial plays some steps from a fresh start, to see whether they show one case's fault. */
#pragma once

#include "runner/execute/run.h"

typedef struct {
    PwRun *run;
    PwWorker *worker;
    const PwCase *wanted;
    const PwSettings
        *settings; /* NULL: the case's own. Otherwise nothing that it sees enters the casebook. */
    PwObservation observation;
    GTimeSpan patience, linger, silence; /* as in PwTest */

    guint longest; /* a fault that comes after more steps than this does not count */

    gboolean complete; /* the last play carried out every step */
    gboolean shifted;  /* the steps that first showed a crash have given it in another place */

    /* Of the last play that showed the fault. */
    GPtrArray *played; /* PwStep: those that were carried out before it */
    GTimeSpan delay;   /* how long after the last of them it came; 0 if at that step */
    PwSighting *sighting;
    PwExhibit *exhibit;
    GPtrArray *raw; /* as from pw_driver_raw_input() */
} PwTrial;

typedef enum {
    PW_TRIAL_SHOWN,
    PW_TRIAL_NOT_SHOWN,
    PW_TRIAL_UNDECIDED, /* the run is to stop, or the program could not be tested */
} PwTrialResult;

void pw_trial_init(PwTrial *trial, PwRun *run, PwWorker *worker, const PwCase *wanted);
void pw_trial_clear(PwTrial *trial);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PwTrial, pw_trial_clear)

/* A step whose target is not there is passed over, except in a case that a script showed. */
PwTrialResult pw_trial_play(PwTrial *trial, GPtrArray *steps);

/* Gives a fresh launch the input `raw`, reading no state. With no probe a critical is looked for in the log.
 */
PwTrialResult pw_trial_play_raw(PwTrial *trial, const GPtrArray *raw, PwObservation observation);
