/* What a Java program needs beyond the common environment. A JVM takes it all from JAVA_TOOL_OPTIONS. */
#pragma once

#include "runner/process/launch.h"
#include "runner/process/plan.h"

/* Adds to the environment of `plan`, which is otherwise complete. The user's own options are kept, and win.
 */
void pw_java_prepare(PwPlan *plan, const PwDesktop *desktop, PwObservation observation);
