/* The label "1,024 words" is printed over "Length of all the notes":
 *     click menu "Tools"; click menuitem "Statistics…" */
#include "kit/notepad.h"

static void on_statistics(void)
{
    GtkWidget *box = kit_body(kit_dialog("Statistics"));
    /* The second column is placed for short captions only. */
    GtkFixed *table = GTK_FIXED(kit_add(box, gtk_fixed_new()));
    gtk_fixed_put(table, gtk_label_new("Notes"), 0, 0);
    gtk_fixed_put(table, gtk_label_new("12"), 90, 0);
    gtk_fixed_put(table, gtk_label_new("Length of all the notes"), 0, 40);
    gtk_fixed_put(table, gtk_label_new("1,024 words"), 90, 40);
    kit_check(box, "Count _drafts", NULL);
    kit_show(box);
}

int main(void)
{
    kit_item(kit_notepad("Overprinted Labels").tools, "_Statistics…", on_statistics);
    return kit_run();
}
