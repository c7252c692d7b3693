/* No fault: it computes for 3 s on the main thread, in slices between which it answers, and then says
 * "Indexed". That is not a hang.
 *     click menu "Tools"; click menuitem "Rebuild Index" */
#include "kit/notepad.h"

#define DURATION (3 * G_TIME_SPAN_SECOND)
#define SLICE (20 * G_TIME_SPAN_MILLISECOND)

static GtkWidget *rebuild_item;
static GtkWidget *progress;
static gint64 started;

static gboolean compute_slice(gpointer data G_GNUC_UNUSED)
{
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA256);
    for (gint64 end = g_get_monotonic_time() + SLICE; g_get_monotonic_time() < end;) {
        g_checksum_update(sum, (const guchar *)"note", 4);
    }
    double done = (double)(g_get_monotonic_time() - started) / DURATION;
    gtk_progress_bar_set_fraction(GTK_PROGRESS_BAR(progress), MIN(done, 1));
    if (done < 1) {
        return G_SOURCE_CONTINUE;
    }
    gtk_widget_set_sensitive(rebuild_item, TRUE);
    kit_say("Indexed");
    return G_SOURCE_REMOVE;
}

static void on_rebuild(void)
{
    gtk_widget_set_sensitive(rebuild_item, FALSE);
    kit_say("Indexing");
    started = g_get_monotonic_time();
    g_idle_add(compute_slice, NULL);
}

int main(void)
{
    KitNotepad notepad = kit_notepad("Long Work");
    rebuild_item = kit_item(notepad.tools, "_Rebuild Index", on_rebuild);
    progress = kit_add(notepad.body, kit_name(gtk_progress_bar_new(), "Progress"));
    return kit_run();
}
