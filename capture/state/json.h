/* States as JSON: what `inspect --json` prints and a finding's state.json holds. */
#pragma once

#include "capture/state/state.h"

/* The document, with a final newline. */
char *pw_state_to_json(const PwState *state);

/* Reads such a document. A bad one is a PW_ERROR_INPUT that names `path` and the place. */
PwState *pw_state_from_json(const char *text, const char *path, GError **error);

/* Reads the file `path`, which holds a state as JSON or as a trace. */
PwState *pw_state_load(const char *path, GError **error);
