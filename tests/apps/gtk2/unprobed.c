/* A GTK 2 program, for which there is no probe. File > Export crashes, and a button has no name. */
#define GLIB_DISABLE_DEPRECATION_WARNINGS
#include <gtk/gtk.h>

static int *volatile nowhere;

static void on_export(void)
{
    *nowhere = 1;
}

static void on_open(void)
{
    GtkWidget *chooser = gtk_file_chooser_dialog_new("Open", NULL, GTK_FILE_CHOOSER_ACTION_OPEN, "_Cancel",
                                                     GTK_RESPONSE_CANCEL, NULL);
    gtk_dialog_run(GTK_DIALOG(chooser));
    gtk_widget_destroy(chooser);
}

static GtkWidget *add_item(GtkWidget *shell, const char *label)
{
    GtkWidget *item = gtk_menu_item_new_with_mnemonic(label);
    gtk_menu_shell_append(GTK_MENU_SHELL(shell), item);
    return item;
}

int main(void)
{
    gtk_init(NULL, NULL);
    GtkWidget *window = gtk_window_new(GTK_WINDOW_TOPLEVEL);
    GtkWidget *box = gtk_vbox_new(FALSE, 6);
    GtkWidget *bar = gtk_menu_bar_new();
    GtkWidget *menu = gtk_menu_new();
    gtk_menu_item_set_submenu(GTK_MENU_ITEM(add_item(bar, "_File")), menu);
    g_signal_connect(add_item(menu, "_Export"), "activate", on_export, NULL);
    g_signal_connect(add_item(menu, "_Open"), "activate", on_open, NULL);
    gtk_box_pack_start(GTK_BOX(box), bar, FALSE, FALSE, 0);
    gtk_container_add(GTK_CONTAINER(box), gtk_button_new());
    gtk_container_add(GTK_CONTAINER(window), box);
    gtk_window_set_default_size(GTK_WINDOW(window), 240, 120);
    gtk_widget_show_all(window);
    gtk_main();
    return 0;
}
