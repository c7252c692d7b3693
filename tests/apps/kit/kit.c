#include "kit.h"

int *volatile kit_nowhere;
static GtkWidget *main_window;

GtkWidget *kit_window(const char *title)
{
    gtk_init(NULL, NULL);
    main_window = gtk_window_new(GTK_WINDOW_TOPLEVEL);
    gtk_window_set_title(GTK_WINDOW(main_window), title);
    gtk_window_set_default_size(GTK_WINDOW(main_window), 360, 160);
    g_signal_connect(main_window, "destroy", G_CALLBACK(gtk_main_quit), NULL);
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 6);
    gtk_container_add(GTK_CONTAINER(main_window), box);
    return box;
}

int kit_run(void)
{
    gtk_widget_show_all(main_window);
    gtk_main();
    return 0;
}

GtkWindow *kit_main_window(void)
{
    return GTK_WINDOW(main_window);
}

GtkWidget *kit_add(GtkWidget *box, GtkWidget *child)
{
    gtk_box_pack_start(GTK_BOX(box), child, FALSE, FALSE, 0);
    return child;
}

GtkWidget *kit_button(GtkWidget *box, const char *label, KitAction action)
{
    GtkWidget *button = kit_add(box, gtk_button_new_with_mnemonic(label));
    if (action) {
        g_signal_connect(button, "clicked", action, NULL);
    }
    return button;
}

GtkWidget *kit_entry(GtkWidget *box, const char *label)
{
    GtkWidget *row = kit_add(box, gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6));
    GtkWidget *caption = kit_add(row, gtk_label_new_with_mnemonic(label));
    GtkWidget *entry = kit_add(row, gtk_entry_new());
    gtk_label_set_mnemonic_widget(GTK_LABEL(caption), entry);
    return entry;
}

GtkWidget *kit_menu(GtkWidget *shell, const char *label)
{
    GtkWidget *menu = gtk_menu_new();
    gtk_menu_item_set_submenu(GTK_MENU_ITEM(kit_item(shell, label, NULL)), menu);
    return menu;
}

GtkWidget *kit_item(GtkWidget *menu, const char *label, KitAction action)
{
    GtkWidget *item = gtk_menu_item_new_with_mnemonic(label);
    gtk_menu_shell_append(GTK_MENU_SHELL(menu), item);
    if (action) {
        g_signal_connect(item, "activate", action, NULL);
    }
    return item;
}

GtkWidget *kit_dialog(const char *title)
{
    GtkWidget *grab = gtk_grab_get_current();
    GtkWindow *parent = GTK_IS_DIALOG(grab) ? GTK_WINDOW(grab) : kit_main_window();
    GtkWidget *dialog =
        gtk_dialog_new_with_buttons(title, parent, GTK_DIALOG_MODAL, "_Close", GTK_RESPONSE_CLOSE, NULL);
    g_signal_connect_after(dialog, "response", G_CALLBACK(gtk_widget_destroy), NULL);
    return gtk_dialog_get_content_area(GTK_DIALOG(dialog));
}

void kit_show(GtkWidget *widget)
{
    gtk_widget_show_all(gtk_widget_get_toplevel(widget));
}
