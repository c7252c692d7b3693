/* Where the window manager puts a window. */
#pragma once

#include <glib.h>

typedef struct {
    int x, y, width, height;
} PwArea;

/* The sizes that a window allows; 0 where it names none. */
typedef struct {
    int min_width, min_height, max_width, max_height;
} PwSizeLimits;

/* `wanted`, sized within `limits` and, as far as those allow, within `screen`, then moved onto the screen.
 * Of a window that is too large, the top left corner shows. */
PwArea pw_placement_fit(PwArea wanted, PwSizeLimits limits, PwArea screen);

/* `window`, moved to the middle of `parent`. */
PwArea pw_placement_centre(PwArea window, PwArea parent);
