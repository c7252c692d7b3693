/* The reference evaluator: the language's definition, written out as plain loops over all bindings and all
 * states. It shares the parser and the table of properties with the solver, and nothing that plans. */
#pragma once

#include "solver/scene.h"

typedef struct Reference Reference;

/* `reached` has a counter for each PwOp, which is raised whenever one is evaluated. */
Reference *reference_new(guint64 *reached);
void reference_free(Reference *reference);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Reference, reference_free)

void reference_add_state(Reference *reference, PwState *state);

/* Whether it has given up because a spec needs too many bindings for plain loops. */
gboolean reference_gave_up(const Reference *reference);

/* The value of `rule` in the state at `position`. What depends on states to come is unknown. */
PwTruth reference_rule(Reference *reference, const PwDefinition *rule, guint position);

/* The matches (int) of `object` in the state at `position`, as things of `scene`. */
const GArray *reference_matches(Reference *reference, const PwDefinition *object, guint position,
                                PwScene **scene);
