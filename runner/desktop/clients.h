/* The windows that the window manager manages: their places, their order and the focus. */
#pragma once

#include "runner/desktop/placement.h"

#include <xcb/xcb_ewmh.h>

typedef struct {
    xcb_window_t window;
    xcb_window_t parent; /* the window that it is transient for, or XCB_NONE */
    PwArea area;         /* as it is when neither maximised nor full screen */
    gboolean focusable;
    GArray *states; /* xcb_atom_t: its _NET_WM_STATE */
} PwClient;

typedef struct {
    xcb_connection_t *x;
    xcb_ewmh_connection_t ewmh;
    xcb_atom_t wm_state, wm_delete_window, wm_take_focus;
    xcb_window_t root;
    PwArea screen;
    GPtrArray *by_age;  /* PwClient, oldest first */
    GPtrArray *stacked; /* the same, borrowed, bottom first */
    xcb_window_t active;
} PwClients;

gboolean pw_clients_init(PwClients *clients, xcb_connection_t *x);
void pw_clients_clear(PwClients *clients);

xcb_atom_t pw_clients_atom(const PwClients *clients, const char *name);

/* NULL if `window` is not managed. */
PwClient *pw_clients_find(const PwClients *clients, xcb_window_t window);

/* Places, shows and activates `window`. */
void pw_clients_manage(PwClients *clients, xcb_window_t window);

/* Frees `client`, whose window is gone or hidden, and passes the focus on. */
void pw_clients_forget(PwClients *clients, PwClient *client);

/* Gives the window as much of its `area` as its limits and the screen allow, and tells it the result. */
void pw_clients_place(PwClients *clients, PwClient *client);

/* Puts it on top, under its own dialogs. */
void pw_clients_raise(PwClients *clients, PwClient *client);

/* Raises it, and gives the focus to it or to the modal dialog that blocks it. */
void pw_clients_activate(PwClients *clients, PwClient *client);

void pw_clients_change_state(PwClients *clients, PwClient *client, xcb_ewmh_wm_state_action_t action,
                             xcb_atom_t state);

/* Does what the close button of a title bar would. */
void pw_clients_close(PwClients *clients, const PwClient *client);
