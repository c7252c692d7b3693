/* A screenshot in memory, and the marks that point at things on it. */
#pragma once

#include "capture/state/box.h"

/* One allocation: free it with g_free(). */
typedef struct {
    int width, height;
    guint32 pixels[]; /* 0x..RRGGBB, row by row */
} PwPicture;

typedef enum {
    PW_MARK_CULPRIT, /* what is wrong, or the widget whose use went wrong */
    PW_MARK_CONTEXT, /* what it is measured against */
} PwMarkKind;

typedef struct {
    PwMarkKind kind;
    PwBox box;
} PwMark;
