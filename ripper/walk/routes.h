/* The cheapest way from a view to every event. Routes are found as the walk goes, and never stored, so they
 * hold when a menu is rearranged. */
#pragma once

#include "ripper/walk/view.h"

/* What a new launch costs, in steps. */
#define PW_RESTART_COST 20.0

typedef enum {
    PW_START_NONE, /* there is no known way */
    PW_START_HERE,
    PW_START_DISMISS, /* first a popup or a window has to go */
    PW_START_RESTART,
} PwRouteStart;

typedef struct {
    PwRouteStart start;
    double cost;     /* in steps, before the event itself */
    int first;       /* the first event on the way, or the event itself */
    int second;      /* the one that `first` is to bring up, or PW_NO_EVENT */
    gboolean direct; /* the way only opens menus and windows */
} PwRoute;

/* What one walk knows of its own launch. */
typedef struct {
    gboolean (*is_barred)(gpointer data, int event);        /* not to be carried out now */
    gboolean (*is_broken)(gpointer data, int from, int to); /* this link has just failed */
    gpointer data;
    gboolean fresh; /* no step has been made, so a restart would change nothing */
} PwRouteLimits;

/* A PwRoute for each event of the model. */
GArray *pw_routes_find(const PwModel *model, const PwView *view, const PwRouteLimits *limits);

static inline const PwRoute *pw_route(const GArray *routes, int event)
{
    return &g_array_index(routes, PwRoute, event);
}
