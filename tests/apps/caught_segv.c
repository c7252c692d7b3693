/* SIGSEGV in on_search, which the program catches: it shows a dialog, and exits 1 when that is closed.
 *     click menu "Edit"; click menuitem "Search" */
#include "kit/notepad.h"

#include <signal.h>
#include <unistd.h>

/* Running GTK in a signal handler is unsafe, and is what real programs do. */
static void apologise(int number G_GNUC_UNUSED)
{
    GtkWidget *box = kit_body(kit_dialog("Internal Error"));
    kit_show(kit_add(box, gtk_label_new("Something went wrong, and the program has to close.")));
    gtk_dialog_run(GTK_DIALOG(gtk_widget_get_toplevel(box)));
    _exit(1);
}

static void on_search(void)
{
    KIT_CRASH();
}

int main(void)
{
    kit_item(kit_notepad("Caught Signal").edit, "_Search", on_search);
    sigaction(SIGSEGV, &(struct sigaction){.sa_handler = apologise}, NULL);
    return kit_run();
}
