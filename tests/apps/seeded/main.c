/* `seeded [NAME | --list]`: an editor with the fault NAME armed. With no argument it has no fault. */
#include "editor.h"

Frame frame;

void add_tool_button(const char *label, KitAction action)
{
    GtkToolItem *button = gtk_tool_button_new(NULL, label);
    gtk_tool_button_set_use_underline(GTK_TOOL_BUTTON(button), TRUE);
    gtk_toolbar_insert(GTK_TOOLBAR(frame.toolbar), button, -1);
    g_signal_connect(button, "clicked", action, NULL);
}

void add_ok_button(GtkWidget *box, const char *label, KitAction action)
{
    GtkDialog *dialog = GTK_DIALOG(gtk_widget_get_toplevel(box));
    GtkWidget *button = gtk_button_new_with_mnemonic(label);
    /* Connected first, so that it runs while the dialog's widgets still exist. */
    g_signal_connect(button, "clicked", action, NULL);
    gtk_widget_set_can_default(button, TRUE);
    gtk_dialog_add_action_widget(dialog, button, GTK_RESPONSE_OK);
    gtk_dialog_set_default_response(dialog, GTK_RESPONSE_OK);
}

static void make_frame(void)
{
    GtkWidget *box = kit_window("Field Book");
    gtk_window_set_default_size(kit_main_window(), 600, 460);
    GtkWidget *bar = kit_add(box, gtk_menu_bar_new());
    frame.file = kit_menu(bar, "_File");
    frame.edit = kit_menu(bar, "_Edit");
    frame.view = kit_menu(bar, "_View");
    frame.format = kit_menu(bar, "F_ormat");
    frame.list = kit_menu(bar, "_List");
    frame.tools = kit_menu(bar, "_Tools");
    frame.help = kit_menu(bar, "_Help");
    frame.toolbar = kit_add(box, gtk_toolbar_new());
    gtk_toolbar_set_style(GTK_TOOLBAR(frame.toolbar), GTK_TOOLBAR_TEXT);
    gtk_toolbar_set_show_arrow(GTK_TOOLBAR(frame.toolbar), FALSE);
    frame.notebook = gtk_notebook_new();
    gtk_box_pack_start(GTK_BOX(box), frame.notebook, TRUE, TRUE, 0);
    frame.status = kit_status(box);
}

int main(int argc, char **argv)
{
    if (argc == 2 && g_str_equal(argv[1], "--list")) {
        list_faults();
        return 0;
    }
    if (argc > 2 || (argc == 2 && !arm_fault(argv[1]))) {
        g_printerr("usage: seeded [NAME | --list], where NAME is a fault that --list prints\n");
        return 2;
    }
    make_frame();
    add_document_part();
    add_text_part();
    add_items_part();
    add_sketch_part();
    add_tools_part();
    return kit_run();
}
