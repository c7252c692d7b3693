/* Saving the counters of a gcov build, which writes them only when it exits by itself. */
#pragma once

#include "runner/process/tracer.h"

/* Makes each traced process that has counters write them out. Those processes cannot go on afterwards. */
void pw_counters_save(PwTracer *tracer);
