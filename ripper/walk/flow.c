#include "ripper/walk/flow.h"

struct PwFlow {
    const PwModel *model;
    gsize places;
    guint8 *opens; /* places by places: from the one, the other is a matter of opening things */
    guint *paired; /* for each place, its paired events */
};

gboolean pw_flow_is_paired(const PwModelEvent *event)
{
    return pw_event_interacts(event) && event->rank != PW_RANK_MINOR && (event->traits & PW_TRAIT_ENABLED) &&
           !event->denied;
}

static void close_over(PwFlow *flow)
{
    gsize count = flow->places;
    for (gsize via = 0; via < count; via++) {
        for (gsize from = 0; from < count; from++) {
            for (gsize to = 0; flow->opens[from * count + via] && to < count; to++) {
                flow->opens[from * count + to] |= flow->opens[via * count + to];
            }
        }
    }
}

PwFlow *pw_flow_new(const PwModel *model)
{
    gsize count = model->places->len;
    PwFlow *flow = g_new(PwFlow, 1);
    *flow = (PwFlow){model, count, g_malloc0(count * count + 1), g_new0(guint, count + 1)};
    for (gsize place = 0; place < count; place++) {
        flow->opens[place * count + place] = TRUE;
    }
    for (int i = 0; i < pw_model_n_events(model); i++) {
        const PwModelEvent *event = pw_model_event(model, i);
        flow->paired[event->place] += pw_flow_is_paired(event);
        for (guint j = 0; !pw_event_interacts(event) && !event->denied && j < event->leads_to->len; j++) {
            flow->opens[(gsize)event->place * count + (gsize)g_array_index(event->leads_to, int, j)] = TRUE;
        }
    }
    close_over(flow);
    return flow;
}

void pw_flow_free(PwFlow *flow)
{
    if (flow) {
        g_free(flow->opens);
        g_free(flow->paired);
        g_free(flow);
    }
}

static gboolean leads_to(const PwFlow *flow, const PwModelEvent *event, gsize place)
{
    /* An event that has not been tried is taken to stay where it is. */
    if (event->leads_to->len == 0) {
        return !(event->traits & PW_TRAIT_EXITS) && flow->opens[(gsize)event->place * flow->places + place];
    }
    for (guint i = 0; i < event->leads_to->len; i++) {
        if (flow->opens[(gsize)g_array_index(event->leads_to, int, i) * flow->places + place]) {
            return TRUE;
        }
    }
    return FALSE;
}

gboolean pw_flow_interacts(const PwFlow *flow, int first, int second)
{
    const PwModelEvent *from = pw_model_event(flow->model, first);
    const PwModelEvent *to = pw_model_event(flow->model, second);
    return pw_flow_is_paired(from) && pw_flow_is_paired(to) && leads_to(flow, from, (gsize)to->place);
}

guint pw_flow_successors(const PwFlow *flow, int first)
{
    const PwModelEvent *event = pw_model_event(flow->model, first);
    guint count = 0;
    for (gsize place = 0; pw_flow_is_paired(event) && place < flow->places; place++) {
        count += leads_to(flow, event, place) ? flow->paired[place] : 0;
    }
    return count;
}
