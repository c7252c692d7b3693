/* The edges of GUITAR's graphs, which a model implies. There are as many as events squared, so they are
 * worked out from which window leads to which, and never listed. */
#pragma once

#include "ripper/walk/model.h"

/* It holds for the model as it was when it was made. */
typedef struct PwFlow PwFlow;

PwFlow *pw_flow_new(const PwModel *model);
void pw_flow_free(PwFlow *flow);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PwFlow, pw_flow_free)

/* Whether tests pair `event` with others: it is a node of the event-interaction graph, can be carried out,
 * and is not minor. */
gboolean pw_flow_is_paired(const PwModelEvent *event);

/* Whether `second` can follow `first` with nothing between them but the opening of menus and windows. */
gboolean pw_flow_interacts(const PwFlow *flow, int first, int second);

/* How many events `first` interacts with. */
guint pw_flow_successors(const PwFlow *flow, int first);
