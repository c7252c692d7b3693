/* Raw input: what a step comes to in pixels and keys, so that it can be given again without reading widgets.
 * A line holds the gestures of one step, parted by spaces, as in: move:40,12,0: click:0,0,1: settle:0,0,0: */
#pragma once

#include <glib.h>

typedef enum {
    PW_GESTURE_MOVE,     /* to `x`, `y`; to stay there if `n` is 1 */
    PW_GESTURE_PRESS,    /* button `n` */
    PW_GESTURE_RELEASE,  /* button `n` */
    PW_GESTURE_CLICK,    /* button `n` */
    PW_GESTURE_DOUBLE,   /* button `n` */
    PW_GESTURE_WHEEL,    /* `x` notches right and `y` down; with Shift held if `n` is 1 */
    PW_GESTURE_CHORD,    /* `text` */
    PW_GESTURE_TEXT,     /* `text`, with {home} still in it; one key at a time if `n` is 1 */
    PW_GESTURE_ACTIVATE, /* window `n`, counting the managed ones from the lowest, which is 0 */
    PW_GESTURE_CLOSE,    /* window `n` */
    PW_GESTURE_RESIZE,   /* window `n` to `x` by `y` */
    PW_GESTURE_PLACE,    /* window `n` at `x`, `y` */
    PW_GESTURE_PAUSE,    /* `n` milliseconds */
    PW_GESTURE_SETTLE,
} PwGestureKind;

typedef struct {
    PwGestureKind kind;
    int x, y, n;
    const char *text; /* or NULL */
} PwGesture;

void pw_gesture_append(GString *line, PwGesture gesture);

/* The gestures (PwGesture) of `line`, which own their texts; NULL if it is no such line. */
GArray *pw_gestures_parse(const char *line);
