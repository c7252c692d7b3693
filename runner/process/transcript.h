/* The program's output, of which the start and the end are kept: one that never stops writing fills nothing.
 */
#pragma once

#include <glib.h>

typedef struct {
    int fd; /* readable when there is more to take in */
    GString *start, *end;
    guint64 dropped;
} PwTranscript;

/* Makes a named pipe at `path`, so that an opener stub finds it even when its own output leads nowhere. */
gboolean pw_transcript_init(PwTranscript *transcript, const char *path, GError **error);
void pw_transcript_clear(PwTranscript *transcript);

/* Takes in what the pipe holds, without waiting. */
void pw_transcript_drain(PwTranscript *transcript);

/* All that has been written and kept. It drains first. */
char *pw_transcript_text(PwTranscript *transcript);
