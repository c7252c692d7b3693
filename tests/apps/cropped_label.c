/* The label "Backups are kept for thirty days" is cropped:
 *     click menu "Tools"; click menuitem "Backups…" */
#include "kit/notepad.h"

static void on_backups(void)
{
    GtkWidget *box = kit_body(kit_dialog("Backups"));
    kit_check(box, "_Back up daily", NULL);
    kit_cropped_label(box, "Backups are kept for thirty days", 120);
    kit_show(box);
}

int main(void)
{
    kit_item(kit_notepad("Cropped Label").tools, "_Backups…", on_backups);
    return kit_run();
}
