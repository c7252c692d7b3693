/* Shrinking a list of steps that shows a finding until no step, and no part of a typed text, can go. It only
 * proposes; the caller plays each candidate from a fresh start and tells it what came of that. */
#pragma once

#include "ripper/step.h"

typedef struct PwShrinker PwShrinker;

/* `steps` (PwStep) are known to show the finding. */
PwShrinker *pw_shrinker_new(GPtrArray *steps);
void pw_shrinker_free(PwShrinker *shrinker);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PwShrinker, pw_shrinker_free)

/* The next steps to try, borrowed until the next call; NULL once nothing more can go. */
GPtrArray *pw_shrinker_propose(PwShrinker *shrinker);

/* The last proposal showed the finding when only `played` (PwStep), no more than it or fewer than the best,
 * had been carried out. Without this call it counts as not having shown it. */
void pw_shrinker_accept(PwShrinker *shrinker, GPtrArray *played);

/* The shortest steps so far that show the finding. Borrowed. */
GPtrArray *pw_shrinker_best(const PwShrinker *shrinker);
