/* States in GUICop's trace format: shapes only, a record each, such as rectangle(x,y,w,h); */
#pragma once

#include "capture/state/state.h"

char *pw_state_to_trace(const PwState *state);

/* Reads a trace. A bad one is a PW_ERROR_INPUT with `path`, the line and a caret. */
PwState *pw_state_from_trace(const char *text, const char *path, GError **error);
