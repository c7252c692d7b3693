/* What the shared parts of the probe ask of GTK 4. */
#include "capture/probes/gtk4/nodes.h"
#include "capture/probes/gtk4/widgets.h"

#include <gdk/x11/gdkx.h>

Display *pw_toolkit_display(void)
{
    GdkDisplay *display = gdk_display_get_default();
    return display && GDK_IS_X11_DISPLAY(display) ? gdk_x11_display_get_xdisplay(display) : NULL;
}

static gboolean mirror(gpointer data G_GNUC_UNUSED)
{
    gtk_widget_set_default_direction(GTK_TEXT_DIR_RTL);
    return G_SOURCE_REMOVE;
}

const char *pw_toolkit_start(void)
{
    if (!pw_lettering_start()) {
        static char reason[64];
        g_snprintf(reason, sizeof reason, "it cannot read the text nodes of GTK %u.%u",
                   gtk_get_major_version(), gtk_get_minor_version());
        return reason;
    }
    pw_nodes_start();
    /* A cairo node is kept too, so what is drawn into one is recorded then and there. */
    pw_marks_recorder()->passive = TRUE;
    pw_shim_record(pw_marks_recorder());
    /* Later versions take their direction from the language, and no longer ask a translation. */
    if (g_strcmp0(g_getenv("PANEWALK_PSEUDO"), "rtl") == 0 &&
        gtk_get_locale_direction() != GTK_TEXT_DIR_RTL) {
        g_idle_add_full(G_PRIORITY_HIGH, mirror, NULL, NULL);
    }
    return NULL;
}

/* GTK 4 has none. */
void pw_toolkit_lock(gboolean locked G_GNUC_UNUSED)
{
}

static gboolean on_x_event(GdkDisplay *display G_GNUC_UNUSED, const XEvent *event)
{
    return pw_idle_take_event(event);
}

void pw_toolkit_watch_events(void)
{
    g_signal_connect(gdk_display_get_default(), "xevent", G_CALLBACK(on_x_event), NULL);
}

/* A popover has the clock of its window. */
gboolean pw_toolkit_is_drawing(void)
{
    g_autoptr(GList) windows = gtk_window_list_toplevels();
    gboolean busy = FALSE;
    for (GList *item = windows; item && !busy; item = item->next) {
        GdkFrameClock *clock = gtk_widget_get_frame_clock(item->data);
        busy = pw_is_emitting(clock, "layout") || pw_is_emitting(clock, "paint");
    }
    return busy;
}

/* A window that must grow would wait for the window manager, so it is given its least size here. */
static void allocate_ahead(GtkWidget *native)
{
    int width = 0;
    int height = 0;
    gtk_widget_measure(native, GTK_ORIENTATION_HORIZONTAL, -1, &width, NULL, NULL, NULL);
    width = MAX(width, gtk_widget_get_allocated_width(native));
    gtk_widget_measure(native, GTK_ORIENTATION_VERTICAL, width, &height, NULL, NULL, NULL);
    gtk_widget_allocate(native, width, MAX(height, gtk_widget_get_allocated_height(native)), -1, NULL);
}

/* Lays out the windows that have changed since their last frame, and returns them. */
static GPtrArray *lay_out(void)
{
    GPtrArray *natives = g_ptr_array_new_with_free_func(g_object_unref);
    pw_natives_list(natives);
    for (guint i = 0; i < natives->len;) {
        g_autoptr(GskRenderNode) drawing = pw_nodes_cached(natives->pdata[i]);
        if (drawing) {
            g_ptr_array_remove_index(natives, i);
        } else {
            allocate_ahead(natives->pdata[i++]);
        }
    }
    return natives;
}

gboolean pw_toolkit_write_scene(PwWriter *message, gboolean ahead)
{
    pw_marks_recorder()->passive = FALSE;
    g_autoptr(GPtrArray) changed = ahead ? lay_out() : NULL;
    g_auto(PwTree) tree;
    pw_tree_init(&tree, message);
    pw_tree_write(&tree);
    gboolean complete = pw_nodes_write(&tree, ahead);
    /* The next frame still does the true layout. */
    for (guint i = 0; changed && i < changed->len; i++) {
        gtk_widget_queue_allocate(changed->pdata[i]);
    }
    pw_marks_recorder()->passive = TRUE;
    return complete;
}
