/* What the shared parts of the probe ask of GTK 3. */
#include "capture/probes/gtk3/parts.h"

#include <gdk/gdkx.h>

Display *pw_toolkit_display(void)
{
    GdkDisplay *display = gdk_display_get_default();
    return display && GDK_IS_X11_DISPLAY(display) ? gdk_x11_display_get_xdisplay(display) : NULL;
}

const char *pw_toolkit_start(void)
{
    pw_drawing_start();
    return NULL;
}

void pw_toolkit_lock(gboolean locked)
{
    (locked ? gdk_threads_enter : gdk_threads_leave)();
}

static GdkFilterReturn on_x_event(GdkXEvent *native, GdkEvent *event G_GNUC_UNUSED,
                                  gpointer data G_GNUC_UNUSED)
{
    return pw_idle_take_event(native) ? GDK_FILTER_REMOVE : GDK_FILTER_CONTINUE;
}

void pw_toolkit_watch_events(void)
{
    gdk_window_add_filter(NULL, on_x_event, NULL);
}

gboolean pw_toolkit_is_drawing(void)
{
    g_autoptr(GList) windows = gtk_window_list_toplevels();
    gboolean busy = FALSE;
    for (GList *item = windows; item && !busy; item = item->next) {
        GdkFrameClock *clock = gtk_widget_get_frame_clock(item->data);
        busy = pw_is_emitting(clock, "layout") || pw_is_emitting(clock, "paint") ||
               pw_is_emitting(item->data, "check-resize") || pw_is_emitting(item->data, "size-allocate");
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

/* Does the layout of the next frame now. With `insist`, also where that would wait for the window manager. */
static void lay_out(gboolean insist)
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

static gboolean write_scene(PwWriter *message)
{
    g_auto(PwTree) tree;
    pw_tree_init(&tree, message);
    pw_tree_write(&tree);
    return pw_drawing_write(&tree);
}

gboolean pw_toolkit_write_scene(PwWriter *message, gboolean ahead)
{
    if (ahead) {
        size_t start = message->length;
        lay_out(FALSE);
        if (write_scene(message)) {
            return TRUE;
        }
        message->length = start;
        lay_out(TRUE);
    }
    return write_scene(message);
}
