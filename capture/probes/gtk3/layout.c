/* Laying the windows out ahead of their next frame, for a snapshot at a join point. */
#include "capture/probes/gtk3/probe.h"

static gboolean is_emitting(gpointer instance, const char *signal)
{
    const GSignalInvocationHint *hint = instance ? g_signal_get_invocation_hint(instance) : NULL;
    return hint && g_str_equal(g_signal_name(hint->signal_id), signal);
}

gboolean pw_layout_is_busy(void)
{
    g_autoptr(GList) windows = gtk_window_list_toplevels();
    gboolean busy = FALSE;
    for (GList *item = windows; item && !busy; item = item->next) {
        GdkFrameClock *clock = gtk_widget_get_frame_clock(item->data);
        busy = is_emitting(clock, "layout") || is_emitting(clock, "paint") ||
               is_emitting(item->data, "check-resize") || is_emitting(item->data, "size-allocate");
    }
    g_autoptr(GdkEvent) event = gtk_get_current_event();
    return busy || (event && event->type == GDK_EXPOSE);
}

/* A window that must grow waits for the window manager before it lays anything out. */
static void allocate_ahead(GtkWidget *window)
{
    GtkAllocation now;
    GtkRequisition least;
    gtk_widget_get_allocation(window, &now);
    gtk_widget_get_preferred_size(window, &least, NULL);
    gtk_widget_size_allocate(
        window, &(GtkAllocation){now.x, now.y, MAX(now.width, least.width), MAX(now.height, least.height)});
}

void pw_layout_update(gboolean insist)
{
    g_autolist(GtkWidget) windows = gtk_window_list_toplevels();
    for (GList *item = windows; item; item = item->next) {
        g_object_ref(item->data);
    }
    for (GList *item = windows; item; item = item->next) {
        GdkFrameClock *clock = gtk_widget_get_frame_clock(item->data);
        if (!clock || !gtk_widget_get_mapped(item->data)) {
            continue;
        }
        if (insist) {
            allocate_ahead(item->data);
        } else {
            g_signal_emit_by_name(clock, "layout");
        }
    }
}
