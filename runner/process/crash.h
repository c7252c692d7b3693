/* Telling a crash from the signals that a healthy program takes. */
#pragma once

#include "runner/process/launch.h"
#include "runner/process/transcript.h"

#include <signal.h>

/* What is known of a signal that is about to be delivered. */
typedef struct {
    int number;
    int code;        /* si_code */
    guint64 address; /* of a fault */
    guint64 pc;      /* 0: not known */
    gboolean caught; /* the process has a handler for it */
    gboolean ignored;
    gboolean foremost; /* the process is the oldest that can show windows */
    const char *maps;
    const char *program;
} PwSignal;

/* FALSE if no signal of this number is ever a crash. */
gboolean pw_crash_possible(int number);

gboolean pw_crash_is_fatal(const PwSignal *signal);

/* The crash of `thread`, which is stopped at a signal; NULL if it is none. */
PwCrash *pw_crash_examine(pid_t thread, gboolean foremost, PwTranscript *transcript);

/* If the abort in `frames` is a sanitizer's, removes the sanitizer's own frames and returns the kind of its
 * report in `log`. NULL otherwise. */
char *pw_crash_read_sanitizer(GPtrArray *frames, const char *log);

/* If the abort in `frames` is for a fatal message of Qt's or an uncaught C++ exception, removes the frames
 * that only end the program, and returns the cause with its text from `log`, as in "qFatal: no memory". NULL
 * otherwise. */
char *pw_crash_read_last_words(GPtrArray *frames, const char *log);

/* A stack runs out at any point of an endless recursion. This removes the innermost frames up to a point of
 * the cycle that is always the same: the program's own function that sorts first. FALSE if there is no cycle.
 */
gboolean pw_crash_align_recursion(GPtrArray *frames);

void pw_crash_free(PwCrash *crash);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PwCrash, pw_crash_free)
