/* A small EWMH window manager. It draws nothing, reparents nothing and grabs nothing, places windows the same
 * way every time, and never hides one.
 *
 * It offers a barrier. A client message _PANEWALK_SYNC (format 32; a window of the sender's, a nonce) that is
 * sent to the root comes back to that window after the effects of all earlier events. Its third number then
 * counts the changes that the window manager has made so far. */
#pragma once

#include <glib.h>
#include <xcb/xcb.h>

typedef struct PwWm PwWm;

/* Manages the first screen of `x`, which is borrowed, and announces the accessibility bus on its root window.
 * NULL if the connection is broken. */
PwWm *pw_wm_new(xcb_connection_t *x, const char *bus_address);
void pw_wm_free(PwWm *wm);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PwWm, pw_wm_free)

/* Handles every event that has arrived. FALSE if the connection is broken. */
gboolean pw_wm_dispatch(PwWm *wm);
