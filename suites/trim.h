/* Shortening one typed text in few trials, for the shrinker. It cuts between characters, and `{home}` counts
 * as one. It finds the shortest prefix that will do, then the shortest suffix of that, then cuts inside. */
#pragma once

#include <glib.h>

/* The most proposals that cut inside a text. */
#define PW_TRIM_INNER_TRIALS 32

typedef struct PwTrimmer PwTrimmer;

PwTrimmer *pw_trimmer_new(const char *text);
void pw_trimmer_free(PwTrimmer *trimmer);

/* The next text to try, shorter than the last accepted one; NULL at the end. The caller frees it. */
char *pw_trimmer_propose(PwTrimmer *trimmer);

/* The last proposal will do. Without this call it counts as refused. */
void pw_trimmer_accept(PwTrimmer *trimmer);
