/* Reading a probe's notice, and naming the functions on its stack. */
#pragma once

#include "capture/probes.h"
#include "capture/reader.h"

/* NULL if the notice is malformed. */
PwNotice *pw_notice_read(PwReader *reader);
