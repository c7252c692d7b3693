/* The one GError domain. An error's code is the exit status that it leads to. */
#pragma once

#include <glib.h>

#define PW_ERROR pw_error_quark()

typedef enum {
    PW_ERROR_INPUT = 2,        /* bad usage or a bad input file */
    PW_ERROR_UNAVAILABLE = 77, /* this machine cannot run the test */
    PW_ERROR_UNTESTED = 99,    /* the test could not be carried out */
} PwErrorCode;

GQuark pw_error_quark(void);

/* The exit status for `error`. An error of another domain means that the test was not carried out. */
PwErrorCode pw_error_status(const GError *error);

/* Sets `error` and returns FALSE. A message names the cause and, where there is one, the cure. */
gboolean pw_error_set(GError **error, PwErrorCode code, const char *format, ...) G_GNUC_PRINTF(3, 4);
