/* Which timers of the main loop are worth waiting for.
 *
 * A timer counts while it is due within HORIZON of when it was first seen. So a short one is waited for, a
 * long one never, and a periodic one only just after it was started. */
#include "capture/probes/gtk3/probe.h"

#define HORIZON (105 * G_TIME_SPAN_MILLISECOND)
#define TOOLTIP_TIMER "[gtk+] tooltip_popup_timeout"

typedef struct {
    guint id;
    gint64 counts_until;
    PwHurry kind; /* 0 for the program's own */
} Timer;

static GArray *timers;
static guint last_seen_id;
static guint tooltip_id;
static gboolean tooltips_allowed;

static PwHurry kind_of(const char *name)
{
    static const char *const delays[] = {
        "[gtk+] gtk_menu_item_popup_timeout",         "[gtk+] button_activate_timeout",
        "[gtk+] gtk_search_entry_changed_timeout_cb", "[gtk+] gtk_entry_completion_timeout",
        "[gtk+] location_changed_timeout_cb",         NULL};
    if (g_str_has_prefix(name, "[gtk+] gdk_frame_clock_")) {
        return PW_HURRY_FRAMES;
    }
    return g_strv_contains(delays, name) ? PW_HURRY_DELAYS : 0;
}

/* The tooltip's timer is stopped as it is made, and runs out only when a tooltip is asked for. */
static void on_source_named(guint id, const char *name)
{
    GSource *source = strcmp(name, TOOLTIP_TIMER) == 0 ? g_main_context_find_source_by_id(NULL, id) : NULL;
    if (source) {
        g_source_set_ready_time(source, -1);
        tooltip_id = id;
    }
}

void pw_timers_start(void)
{
    timers = g_array_new(FALSE, FALSE, sizeof(Timer));
    pw_shim_watch_source_names(on_source_named);
}

void pw_timers_allow_tooltips(gboolean allowed)
{
    tooltips_allowed = allowed;
}

/* GLib has no list of sources, but numbers them in order. */
static void find_new_timers(void)
{
    g_autoptr(GSource) newest = g_idle_source_new();
    guint end = g_source_attach(newest, NULL);
    g_source_destroy(newest);
    gint64 horizon = g_get_monotonic_time() + HORIZON;
    for (guint id = last_seen_id + 1; id < end; id++) {
        GSource *source = g_main_context_find_source_by_id(NULL, id);
        if (source && source->source_funcs == &g_timeout_funcs) {
            const char *name = g_source_get_name(source);
            Timer timer = {id, horizon, name ? kind_of(name) : 0};
            g_array_append_val(timers, timer);
        }
    }
    last_seen_id = end;
}

gint64 pw_timers_next(PwHurry hurry)
{
    find_new_timers();
    gint64 next = G_MAXINT64;
    for (guint i = timers->len; i > 0; i--) {
        const Timer *timer = &g_array_index(timers, Timer, i - 1);
        GSource *source = g_main_context_find_source_by_id(NULL, timer->id);
        gint64 due = source ? g_source_get_ready_time(source) : -1;
        if (due < 0 || (!timer->kind && due > timer->counts_until) || (source->flags & G_HOOK_FLAG_IN_CALL)) {
            /* One that is being called runs a nested main loop, such as a dialog's. */
            g_array_remove_index_fast(timers, i - 1);
            continue;
        }
        if (timer->kind & hurry) {
            due = 0;
            g_source_set_ready_time(source, due);
        }
        next = MIN(next, due);
    }
    GSource *tooltip =
        tooltips_allowed && tooltip_id ? g_main_context_find_source_by_id(NULL, tooltip_id) : NULL;
    if (tooltip && next == G_MAXINT64) {
        next = 0;
        g_source_set_ready_time(tooltip, next);
    }
    return next == G_MAXINT64 ? -1 : next;
}
