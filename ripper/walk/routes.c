#include "ripper/walk/routes.h"

typedef struct {
    const PwModel *model;
    const PwView *view;
    const PwRouteLimits *limits;
    GArray *routes;
    GArray *queue; /* int: the events whose route has improved */
} Search;

static void reach(Search *search, int event, PwRoute route)
{
    PwRoute *known = &g_array_index(search->routes, PwRoute, event);
    if ((known->start != PW_START_NONE && known->cost <= route.cost) ||
        search->limits->is_barred(search->limits->data, event)) {
        return;
    }
    *known = route;
    if (pw_model_event(search->model, event)->reveals->len > 0) {
        g_array_append_val(search->queue, event);
    }
}

/* What it costs to pass through `event` for the sake of `link`; negative if that is not worth trying. */
static double link_cost(const PwModelEvent *event, const PwLink *link)
{
    if (link->misses >= 2 + 2 * link->hits || event->faults >= 2 + event->runs / 2) {
        return -1;
    }
    double cost = 1 + event->slowness + 6.0 * link->misses / (link->hits + 1) + 2.0 * event->faults;
    /* The less a way does by itself, the likelier it leads there again, and the shorter the repro. */
    cost += pw_event_class(event) >= PW_CLASS_TERMINATION ? 1.5 : 0;
    cost += event->action == PW_ACTION_KEYS ? 10 : 0;
    /* The rows that bring up one context menu take turns, since its items act on the row. */
    cost += event->action == PW_ACTION_RIGHTCLICK ? 0.5 * event->runs / (event->runs + 20) : 0;
    return cost + (event->action == PW_ACTION_SHORTCUT ? 1.5 : 0);
}

static void spread(Search *search, int from)
{
    const PwModelEvent *event = pw_model_event(search->model, from);
    PwRoute here = *pw_route(search->routes, from);
    for (guint i = 0; i < event->reveals->len; i++) {
        const PwLink *link = &g_array_index(event->reveals, PwLink, i);
        double cost = link_cost(event, link);
        const PwRoute *known = pw_route(search->routes, link->event);
        if (cost < 0 || (known->start != PW_START_NONE && known->cost <= here.cost + cost) ||
            search->limits->is_broken(search->limits->data, from, link->event)) {
            continue;
        }
        /* A menu that is open shows what it has; opening it again enables nothing. */
        if (here.start != PW_START_RESTART && pw_event_class(event) == PW_CLASS_MENU_OPEN &&
            here.first == from && pw_view_choice(search->view, link->event)) {
            continue;
        }
        PwRoute route = here;
        route.cost += cost;
        route.second = here.second == PW_NO_EVENT ? link->event : here.second;
        route.direct &= !pw_event_interacts(event);
        reach(search, link->event, route);
    }
}

GArray *pw_routes_find(const PwModel *model, const PwView *view, const PwRouteLimits *limits)
{
    g_autoptr(GArray) queue = g_array_new(FALSE, FALSE, sizeof(int));
    Search search = {model, view, limits, g_array_new(FALSE, TRUE, sizeof(PwRoute)), queue};
    g_array_set_size(search.routes, model->events->len);

    for (guint i = 0; i < view->choices->len; i++) {
        const PwChoice *choice = &g_array_index(view->choices, PwChoice, i);
        if (choice->enabled) {
            reach(&search, choice->event,
                  (PwRoute){choice->layers ? PW_START_DISMISS : PW_START_HERE, choice->layers, choice->event,
                            PW_NO_EVENT, choice->layers <= view->popups});
        }
    }
    for (int i = 0; !limits->fresh && i < pw_model_n_events(model); i++) {
        if (pw_model_event(model, i)->traits & PW_TRAIT_AT_LAUNCH) {
            reach(&search, i, (PwRoute){PW_START_RESTART, PW_RESTART_COST, i, PW_NO_EVENT, FALSE});
        }
    }
    /* Routes are a few links long, so relaxing in the order of arrival settles them in a few passes. */
    for (guint i = 0; i < queue->len; i++) {
        spread(&search, g_array_index(queue, int, i));
    }
    return search.routes;
}
