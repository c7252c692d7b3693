/* The weaver's oracle: it checks the snapshots that one launch takes at woven functions. */
#pragma once

#include "runner/execute/audit.h"

typedef struct PwWeaving PwWeaving;

/* Borrows all three. */
PwWeaving *pw_weaving_new(const PwScenario *scenario, PwAudit *audit, PwLaunch *launch);
void pw_weaving_free(PwWeaving *weaving);

/* Once the program is up: a PW_ERROR_INPUT, with the nearest name, if it lacks one of the functions. */
gboolean pw_weaving_verify(PwWeaving *weaving, GError **error);

/* Checks the join points that were reached since the last call, and appends a PwSighting for each failure. A
 * check after a function that fails there stays open instead: the program may draw the result later. */
gboolean pw_weaving_check(PwWeaving *weaving, GPtrArray *sightings, GError **error);

gboolean pw_weaving_is_open(const PwWeaving *weaving);

/* Closes the open checks that hold in `rest`, a later state. */
gboolean pw_weaving_retry(PwWeaving *weaving, PwState *rest, GError **error);

/* Closes the others, and appends their sightings. */
void pw_weaving_give_up(PwWeaving *weaving, GPtrArray *sightings);
