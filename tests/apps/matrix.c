/* Sound by default. Its dialog, under Tools > Backups…, has a different defect in each setting:
 *     longer words or a large font    "Keep the backups" is cropped
 *     German                          the name of a day, "Donnerstag", is cropped
 *     right to left                   "Daily" runs into "Weekly"
 *     a screen under 500 px high      the dialog does not fit */
#include "kit/kit.h"

#include "kit/controls.h"

#include <libintl.h>

/* Places that were measured for English. */
static void add_choices(GtkWidget *box)
{
    GtkWidget *fixed = kit_add(box, gtk_fixed_new());
    gboolean mirrored = gtk_widget_get_direction(fixed) == GTK_TEXT_DIR_RTL;
    gtk_fixed_put(GTK_FIXED(fixed), gtk_label_new("Daily"), mirrored ? 110 : 0, 0);
    gtk_fixed_put(GTK_FIXED(fixed), gtk_label_new("Weekly"), 120, 0);
}

static void on_backups(void)
{
    g_autoptr(GDateTime) thursday = g_date_time_new_utc(2024, 2, 1, 0, 0, 0);
    g_autofree char *day = g_date_time_format(thursday, "%A");
    GtkWidget *box = kit_body(kit_dialog("Backups"));
    gtk_widget_set_size_request(box, 300, 500);
    kit_cropped_label(box, gettext("Keep the backups"), 130);
    kit_cropped_label(box, day, 66);
    add_choices(box);
    kit_show(box);
}

int main(void)
{
    GtkWidget *box = kit_window("Matrix");
    GtkWidget *bar = kit_add(box, gtk_menu_bar_new());
    kit_item(kit_menu(bar, "_Tools"), "_Backups…", on_backups);
    return kit_run();
}
