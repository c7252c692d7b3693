/* The frames of a backtrace. */
#pragma once

#include <glib.h>

typedef struct {
    char *module;   /* the file's base name; or "", as for a frame that a probe gave */
    char *function; /* or "" */
    char *file;     /* of the source, or "" */
    int line;       /* or 0 */
    guint64 offset; /* in the module */
    gboolean own;   /* the program's own code, not the system's or the toolkit's */
} PwFrame;

/* An empty array that owns its frames. */
GPtrArray *pw_frames_new(void);

/* `frames`, one to a line. */
char *pw_frames_format(const GPtrArray *frames);

/* The frames that a probe has sent; NULL if the list is malformed or empty. */
GPtrArray *pw_frames_read(GBytes *list);

/* Frames as the supervisor sends them. */
#define PW_FRAMES_TYPE "a(sssitb)"
GVariant *pw_frames_pack(const GPtrArray *frames);
GPtrArray *pw_frames_unpack(GVariant *packed);
