/* Putting things and failed clauses into words. */
#pragma once

#include "solver/eval.h"

/* What a thing is, with its name or text in full: `button "Save"`. One line. */
void pw_explain_thing(GString *out, const PwScene *scene, int thing);

/* A line for each of `variables` (PwVariable) that is bound: what it stands for, and where that is. */
void pw_explain_variables(GString *out, PwEval *eval, const GPtrArray *variables);

/* A line for each part of `node` that keeps it from being true, or false if `negated`: what was expected,
 * the actual values, and how far off they are. */
void pw_explain_clause(GString *out, PwEval *eval, const PwNode *node, gboolean negated);

/* How far `node` is from being true, or false if `negated`: pixels, or edits of a string. 0 if it is. */
double pw_explain_distance(PwEval *eval, const PwNode *node, gboolean negated);
