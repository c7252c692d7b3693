/* The texts that generated tests type. */
#pragma once

#include <glib.h>

/* The file that every fresh HOME has, so that a test can name one that exists. */
#define PW_INPUTS_SAMPLE_FILE "sample.txt"

/* The user's texts from the file `path`, unless that is NULL, then the built-in ones (char *), the likeliest
 * to find a fault first. A bad file is a PW_ERROR_INPUT with its line. */
GPtrArray *pw_inputs_load(const char *path, GError **error);
