/* No fault, and one of every ordinary control: any finding here is a false alarm. */
#include "kit/controls.h"

static GtkWidget *list;
static GtkWidget *find_dialog;

static void on_confirm_defaults(void)
{
    kit_message("Defaults", "The defaults are in use.");
}

static void on_preferences(void)
{
    GtkWidget *box = kit_body(kit_dialog("Preferences"));
    kit_check(box, "Show _birthdays", NULL);
    kit_radios(box, "_First name first|_Last name first");
    kit_spin(box, "_Recent contacts", 0, 20, 5);
    kit_button(kit_row(box), "_Defaults…", on_confirm_defaults);
    kit_show(box);
}

static void on_find_next(void)
{
    kit_say("Nothing found");
}

static void on_find(void)
{
    GtkWidget *content = kit_modeless("Find", &find_dialog);
    if (content) {
        GtkWidget *box = kit_body(content);
        kit_entry(box, "_Search for");
        kit_check(box, "_Match case", NULL);
        kit_button(kit_row(box), "Find _Next", on_find_next);
        kit_show(box);
    }
}

static void on_about(void)
{
    kit_message("About", "An address book with nothing wrong.");
}

static void on_apply(void)
{
    kit_say("Applied");
}

static void on_deselect(void)
{
    gtk_tree_selection_unselect_all(gtk_tree_view_get_selection(GTK_TREE_VIEW(list)));
}

static void add_menus(GtkWidget *bar)
{
    GtkWidget *file = kit_menu(bar, "_File");
    kit_plain_items(file, "_New|_Save");
    kit_plain_items(kit_menu(file, "_Export"), "As _Text|As _Cards");
    kit_separator(file);
    kit_item(file, "_Quit", gtk_main_quit);

    GtkWidget *edit = kit_menu(bar, "_Edit");
    kit_plain_items(edit, "_Undo|_Redo");
    gtk_widget_set_sensitive(kit_item(edit, "_Merge", NULL), FALSE);
    kit_separator(edit);
    kit_item(edit, "_Find…", on_find);
    kit_item(edit, "_Preferences…", on_preferences);

    GtkWidget *view = kit_menu(bar, "_View");
    kit_check_item(view, "_Photos", TRUE, NULL);
    GtkWidget *sort = kit_menu(view, "_Sort");
    kit_plain_items(sort, "By _Name");
    kit_plain_items(kit_menu(sort, "By _Date"), "_Oldest First|_Newest First");

    kit_item(kit_menu(bar, "_Help"), "_About", on_about);
}

static void add_pages(GtkWidget *notebook)
{
    GtkWidget *contact = kit_tab(notebook, "_Contact");
    kit_entry(contact, "_Name");
    kit_entry(contact, "_Town");
    kit_combo(contact, "_Kind", "Friend|Family|Work");
    kit_check(contact, "_Starred", NULL);
    kit_button(kit_row(contact), "_Apply", on_apply);

    GtkWidget *reminders = kit_tab(notebook, "_Reminders");
    kit_radios(reminders, "_Never|_Weekly|_Monthly");
    kit_spin(reminders, "_Days ahead", 0, 30, 3);
    kit_slider(reminders, "_Loudness", 0, 100, 50);

    GtkWidget *groups = kit_tab(notebook, "_Groups");
    list = kit_list(groups, "Group list", "Group", 4);
    kit_plain_items(kit_context_menu(list), "_Write to All|_Print Labels");
    kit_button(kit_row(groups), "_Deselect", on_deselect);
}

int main(void)
{
    GtkWidget *box = kit_window("Address Book");
    add_menus(kit_add(box, gtk_menu_bar_new()));
    add_pages(kit_add(box, gtk_notebook_new()));
    kit_status(box);
    return kit_run();
}
