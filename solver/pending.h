/* Formulas that wait for later states. Each new state rewrites what is left of one, so no state is kept. */
#pragma once

#include "solver/eval.h"

typedef struct PwPending PwPending;

/* What is left of `node` once the current state has been seen. */
PwPending *pw_pending_new(PwEval *eval, const PwNode *node, gboolean negated);

/* What is left of it once the current state, the one after the last that it saw, has been seen too. */
PwPending *pw_pending_advance(PwEval *eval, PwPending *pending_taken);

void pw_pending_free(PwPending *pending);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PwPending, pw_pending_free)

/* Whether no later state can change it; if so, `truth` is set. */
gboolean pw_pending_is_settled(const PwPending *pending, PwTruth *truth);

/* The earliest of `earliest` and the times that it waits for, in milliseconds since the launch. A negative
 * time stands for none. */
double pw_pending_deadline(const PwPending *pending, double earliest);

/* Equal for two that will end alike. */
guint64 pw_pending_digest(const PwPending *pending);
