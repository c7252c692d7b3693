#include "notepad.h"

static void on_preferences(void)
{
    GtkWidget *box = kit_body(kit_dialog("Preferences"));
    kit_check(box, "_Wrap long lines", NULL);
    kit_check(box, "_Save on leaving", NULL);
    kit_show(box);
}

static void on_about(void)
{
    kit_message("About", "A place for short notes.");
}

static void on_add(void)
{
    kit_say("Added");
}

KitNotepad kit_notepad(const char *title)
{
    GtkWidget *box = kit_window(title);
    GtkWidget *bar = kit_add(box, gtk_menu_bar_new());
    GtkWidget *file = kit_menu(bar, "_File");
    kit_plain_items(file, "_New|_Save");
    kit_separator(file);
    kit_item(file, "_Quit", gtk_main_quit);

    KitNotepad notepad;
    notepad.edit = kit_menu(bar, "_Edit");
    kit_plain_items(notepad.edit, "_Undo");
    kit_item(notepad.edit, "_Preferences…", on_preferences);
    notepad.tools = kit_menu(bar, "_Tools");
    kit_plain_items(notepad.tools, "_Word Count");
    kit_item(kit_menu(bar, "_Help"), "_About", on_about);

    notepad.body = kit_body(box);
    kit_entry(notepad.body, "_Note");
    kit_check(notepad.body, "_Pinned", NULL);
    kit_button(kit_row(notepad.body), "_Add", on_add);
    kit_status(box);
    return notepad;
}
