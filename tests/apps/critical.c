/* A critical in gtk_label_set_text, called by on_refresh. The program's own log handler keeps it off stderr.
 *     click menu "Tools"; click menuitem "Refresh" */
#include "kit/notepad.h"

static GtkLabel *never_made;

static void on_log(const char *domain G_GNUC_UNUSED, GLogLevelFlags level G_GNUC_UNUSED,
                   const char *message G_GNUC_UNUSED, gpointer data G_GNUC_UNUSED)
{
    kit_say("A message was logged");
}

static void on_refresh(void)
{
    gtk_label_set_text(never_made, "Up to date");
}

int main(void)
{
    kit_item(kit_notepad("Critical").tools, "_Refresh", on_refresh);
    g_log_set_handler("Gtk", G_LOG_LEVEL_CRITICAL, on_log, NULL);
    return kit_run();
}
