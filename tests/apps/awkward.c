/* SIGSEGV in on_report_problem, the last item of the last menu:
 *     click menu "Help"; click menuitem "Report a Problem"
 * Before it lies what strands or wastes a walk, none of which is a fault: Quit, a menu bar that can be
 * hidden, Minimize, windows and tabs without end, a file chooser, 800 rows, a clock, a title that changes, a
 * dialog that only its own button closes, and a button that disables everything else. */
#include "kit/controls.h"

static GtkWidget *bar, *menubar_item, *notebook, *controls, *clock_label;

static void retitle(void)
{
    static int changes;
    g_autofree char *title = g_strdup_printf("Awkward (%d changes)", ++changes);
    gtk_window_set_title(kit_main_window(), title);
}

static void on_new_window(void)
{
    static int count;
    g_autofree char *title = g_strdup_printf("Untitled %d", ++count);
    GtkWidget *window = gtk_window_new(GTK_WINDOW_TOPLEVEL);
    gtk_window_set_title(GTK_WINDOW(window), title);
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    gtk_container_add(GTK_CONTAINER(window), box);
    GtkWidget *body = kit_body(box);
    kit_entry(body, "_Subject");
    kit_button(body, "_Another Window", on_new_window);
    kit_show(body);
}

static void on_new_tab(void)
{
    int count = gtk_notebook_get_n_pages(GTK_NOTEBOOK(notebook));
    g_autofree char *label = g_strdup_printf("Sheet %d", count + 1);
    GtkWidget *page = kit_tab(notebook, label);
    kit_entry(page, "_Caption");
    kit_button(kit_row(page), "_Another Tab", on_new_tab);
    gtk_widget_show_all(notebook);
    gtk_notebook_set_current_page(GTK_NOTEBOOK(notebook), count);
    retitle();
}

static void on_open(void)
{
    GtkWidget *chooser =
        gtk_file_chooser_dialog_new("Open File", kit_main_window(), GTK_FILE_CHOOSER_ACTION_OPEN, "_Cancel",
                                    GTK_RESPONSE_CANCEL, "_Open", GTK_RESPONSE_ACCEPT, NULL);
    if (gtk_dialog_run(GTK_DIALOG(chooser)) == GTK_RESPONSE_ACCEPT) {
        retitle();
    }
    gtk_widget_destroy(chooser);
}

static void on_menubar(void)
{
    gtk_widget_set_visible(bar, gtk_check_menu_item_get_active(GTK_CHECK_MENU_ITEM(menubar_item)));
}

static void on_minimize(void)
{
    gtk_window_iconify(kit_main_window());
}

static void on_fonts(void)
{
    GtkWidget *box = kit_body(kit_dialog("Fonts"));
    g_signal_connect(kit_list(box, "Families", "Family", 800), "row-activated", retitle, NULL);
    gtk_widget_set_size_request(box, 240, -1);
    kit_show(box);
}

/* A plain window has no binding for Escape; this refuses the window manager too. */
static gboolean refuse_to_close(void)
{
    return TRUE;
}

static void on_licence(void)
{
    GtkWidget *window = gtk_window_new(GTK_WINDOW_TOPLEVEL);
    g_object_set(window, "title", "Licence", "modal", TRUE, "transient-for", kit_main_window(), "type-hint",
                 GDK_WINDOW_TYPE_HINT_DIALOG, NULL);
    g_signal_connect(window, "delete-event", G_CALLBACK(refuse_to_close), NULL);
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    gtk_container_add(GTK_CONTAINER(window), box);
    GtkWidget *body = kit_body(box);
    kit_add(body, gtk_label_new("You must agree before you go on."));
    g_signal_connect_swapped(kit_button(body, "I _Agree", NULL), "clicked", G_CALLBACK(gtk_widget_destroy),
                             window);
    kit_show(body);
}

static void on_lock(GtkWidget *button)
{
    gboolean locked = gtk_widget_get_sensitive(bar);
    gtk_widget_set_sensitive(bar, !locked);
    gtk_widget_set_sensitive(controls, !locked);
    gtk_button_set_label(GTK_BUTTON(button), locked ? "Un_lock" : "_Lock");
}

static gboolean tick(gpointer data G_GNUC_UNUSED)
{
    g_autoptr(GDateTime) now = g_date_time_new_now_local();
    g_autofree char *text = g_date_time_format(now, "%H:%M:%S");
    gtk_label_set_text(GTK_LABEL(clock_label), text);
    return G_SOURCE_CONTINUE;
}

static void on_report_problem(void)
{
    KIT_CRASH();
}

static void add_menus(void)
{
    GtkWidget *file = kit_menu(bar, "_File");
    kit_item(file, "New _Window", on_new_window);
    kit_item(file, "_Quit", gtk_main_quit);
    kit_item(file, "New _Tab", on_new_tab);
    kit_item(file, "_Open…", on_open);
    kit_item(file, "_Save", retitle);

    GtkWidget *view = kit_menu(bar, "_View");
    menubar_item = kit_check_item(view, "_Menubar", TRUE, on_menubar);
    kit_item(view, "Mi_nimize", on_minimize);
    kit_item(view, "_Fonts…", on_fonts);

    GtkWidget *help = kit_menu(bar, "_Help");
    kit_item(help, "_Licence…", on_licence);
    kit_plain_items(help, "_Tips");
    kit_item(help, "_Report a Problem", on_report_problem);
}

int main(void)
{
    GtkWidget *box = kit_window("Awkward");
    bar = kit_add(box, gtk_menu_bar_new());
    add_menus();
    GtkWidget *body = kit_body(box);
    GtkWidget *row = kit_row(body);
    kit_button(row, "_Lock", G_CALLBACK(on_lock));
    clock_label = kit_add(row, gtk_label_new(NULL));
    tick(NULL);
    g_timeout_add(250, tick, NULL);

    controls = kit_body(body);
    kit_button(kit_row(controls), "_Touch", retitle);
    notebook = kit_add(controls, gtk_notebook_new());
    gtk_notebook_set_scrollable(GTK_NOTEBOOK(notebook), TRUE);
    on_new_tab();
    kit_status(box);
    return kit_run();
}
