/* A widget for every step. Whatever is done to one is told in the last label. */
#include "kit/kit.h"

static GtkWidget *said;

G_GNUC_PRINTF(1, 2) static void say(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    gtk_label_set_text(GTK_LABEL(said), text);
}

static GtkWidget *named(GtkWidget *widget, const char *name)
{
    atk_object_set_name(gtk_widget_get_accessible(widget), name);
    return widget;
}

static void say_label(GtkWidget *widget)
{
    g_autofree char *label = NULL;
    g_object_get(widget, "label", &label, NULL);
    say("chose %s", label);
}

static void add_items(GtkWidget *menu, const char *prefix, int count)
{
    for (int i = 1; i <= count; i++) {
        g_autofree char *label = g_strdup_printf("%s %d", prefix, i);
        g_signal_connect(kit_item(menu, label, NULL), "activate", G_CALLBACK(say_label), NULL);
    }
}

static void add_buttons(GtkWidget *box, const char *prefix, int count)
{
    for (int i = 1; i <= count; i++) {
        g_autofree char *label = g_strdup_printf("%s %d", prefix, i);
        g_signal_connect(kit_button(box, label, NULL), "clicked", G_CALLBACK(say_label), NULL);
    }
}

static void open_modal(void)
{
    kit_show(kit_dialog("Modal"));
}

static void open_cover(void)
{
    GtkWidget *box = kit_dialog("Cover");
    GtkWindow *dialog = GTK_WINDOW(gtk_widget_get_toplevel(box));
    gtk_window_set_modal(dialog, FALSE);
    gtk_window_set_default_size(dialog, 700, 620);
    kit_entry(box, "Note");
    kit_show(box);
}

static void add_menus(GtkWidget *box)
{
    GtkWidget *bar = kit_add(box, gtk_menu_bar_new());
    GtkWidget *file = kit_menu(bar, "_File");
    add_items(file, "File", 2);
    GtkWidget *recent = kit_menu(file, "Recent");
    add_items(recent, "Recent", 2);
    add_items(kit_menu(recent, "Older"), "Older", 2);
    add_items(kit_menu(file, "Export"), "Export", 2);
    GtkWidget *windows = kit_menu(bar, "_Windows");
    kit_item(windows, "Modal", open_modal);
    kit_item(windows, "Cover", open_cover);
    add_items(kit_menu(bar, "_Tall"), "Tall", 120);
}

static gboolean say_count(gpointer how)
{
    static int count;
    say("%s %d", (const char *)how, ++count);
    return G_SOURCE_REMOVE;
}

static void count_when_idle(void)
{
    g_idle_add_full(G_PRIORITY_LOW, say_count, "idle", NULL);
}

static void count_soon(void)
{
    g_timeout_add(50, say_count, "soon");
}

static void count_late(void)
{
    g_timeout_add(400, say_count, "late");
}

static gboolean on_pad_press(GtkWidget *pad G_GNUC_UNUSED, GdkEventButton *event, GtkMenu *menu)
{
    static int presses;
    static int doubles;
    presses += event->type == GDK_BUTTON_PRESS;
    doubles += event->type != GDK_BUTTON_PRESS;
    say("%d presses, %d double", presses, doubles);
    if (event->button == GDK_BUTTON_SECONDARY) {
        gtk_menu_popup_at_pointer(menu, (GdkEvent *)event);
    }
    return TRUE;
}

static void on_drag_get(GtkWidget *source G_GNUC_UNUSED, GdkDragContext *context G_GNUC_UNUSED,
                        GtkSelectionData *data)
{
    gtk_selection_data_set_text(data, "parcel", -1);
}

static void on_drop(GtkWidget *target G_GNUC_UNUSED, GdkDragContext *context G_GNUC_UNUSED,
                    int x G_GNUC_UNUSED, int y G_GNUC_UNUSED, GtkSelectionData *data)
{
    g_autofree char *text = (char *)gtk_selection_data_get_text(data);
    say("dropped %s", text);
}

static void add_pointer_targets(GtkWidget *row)
{
    kit_button(row, "Idle", count_when_idle);
    kit_button(row, "Soon", count_soon);
    gtk_widget_set_tooltip_text(kit_button(row, "Late", count_late), "After a while");
    gtk_widget_set_sensitive(kit_button(row, "Off", NULL), FALSE);
    GtkWidget *menu = gtk_menu_new();
    add_items(menu, "Context", 2);
    gtk_widget_show_all(menu);
    g_signal_connect(kit_button(row, "Pad", NULL), "button-press-event", G_CALLBACK(on_pad_press), menu);
    GtkWidget *source = kit_button(row, "Source", NULL);
    gtk_drag_source_set(source, GDK_BUTTON1_MASK, NULL, 0, GDK_ACTION_COPY);
    gtk_drag_source_add_text_targets(source);
    g_signal_connect(source, "drag-data-get", G_CALLBACK(on_drag_get), NULL);
    GtkWidget *target = kit_button(row, "Target", NULL);
    gtk_drag_dest_set(target, GTK_DEST_DEFAULT_ALL, NULL, 0, GDK_ACTION_COPY);
    gtk_drag_dest_add_text_targets(target);
    g_signal_connect(target, "drag-data-received", G_CALLBACK(on_drop), NULL);
}

static gboolean take_digits(GtkWidget *entry G_GNUC_UNUSED, GdkEventKey *event)
{
    return event->keyval >= GDK_KEY_a && event->keyval <= GDK_KEY_z;
}

/* Like a program that takes a key for a bounce if it follows the same one too closely. */
static gboolean drop_repeats(GtkWidget *entry G_GNUC_UNUSED, GdkEventKey *event)
{
    static guint keyval;
    static guint32 time;
    gboolean bounce = event->keyval == keyval && event->time - time < 20;
    keyval = event->keyval;
    time = event->time;
    return bounce;
}

static void say_entered(GtkEntry *entry)
{
    say("entered %s", gtk_entry_get_text(entry));
}

static void add_values(GtkWidget *box)
{
    GtkWidget *name = kit_entry(box, "Name");
    gtk_entry_set_text(GTK_ENTRY(name), "old text");
    g_signal_connect(name, "activate", G_CALLBACK(say_entered), NULL);
    g_signal_connect(kit_entry(box, "Digits"), "key-press-event", G_CALLBACK(take_digits), NULL);
    g_signal_connect(kit_entry(box, "Bouncy"), "key-press-event", G_CALLBACK(drop_repeats), NULL);
    gtk_widget_set_size_request(kit_add(box, named(gtk_text_view_new(), "Story")), -1, 50);
    kit_add(box, gtk_check_button_new_with_label("Wrap"));
    kit_add(box, named(gtk_spin_button_new_with_range(0, 99, 1), "Copies"));
    gtk_widget_set_can_focus(kit_add(box, named(gtk_spin_button_new_with_range(0, 99, 1), "Keyless")), FALSE);
    kit_add(box, named(gtk_scale_new_with_range(GTK_ORIENTATION_HORIZONTAL, 0, 1000, 1), "Level"));
    GtkWidget *inverted =
        kit_add(box, named(gtk_scale_new_with_range(GTK_ORIENTATION_HORIZONTAL, 0, 10, 1), "Depth"));
    gtk_range_set_inverted(GTK_RANGE(inverted), TRUE);
    GtkWidget *combo = kit_add(box, named(gtk_combo_box_text_new(), "Size"));
    for (int i = 1; i <= 90; i++) {
        g_autofree char *label = g_strdup_printf("%d pt", i);
        gtk_combo_box_text_append_text(GTK_COMBO_BOX_TEXT(combo), label);
    }
    gtk_combo_box_set_active(GTK_COMBO_BOX(combo), 0);
}

static GtkWidget *add_scrolled(GtkWidget *box, GtkWidget *child, const char *name)
{
    GtkWidget *view = kit_add(box, named(gtk_scrolled_window_new(NULL, NULL), name));
    gtk_widget_set_size_request(view, 220, 180);
    gtk_container_add(GTK_CONTAINER(view), child);
    named(gtk_scrolled_window_get_vscrollbar(GTK_SCROLLED_WINDOW(view)), name);
    return child;
}

static void say_activated(GtkTreeView *view G_GNUC_UNUSED, GtkTreePath *path)
{
    say("activated row %d", gtk_tree_path_get_indices(path)[0] + 1);
}

static void add_views(GtkWidget *box)
{
    GtkTreeStore *store = gtk_tree_store_new(1, G_TYPE_STRING);
    for (int i = 1; i <= 800; i++) {
        GtkTreeIter row;
        g_autofree char *label = g_strdup_printf("Row %d", i);
        gtk_tree_store_insert_with_values(store, &row, NULL, -1, 0, label, -1);
        if (i == 2) {
            gtk_tree_store_insert_with_values(store, NULL, &row, -1, 0, "Leaf", -1);
        }
    }
    GtkWidget *table =
        add_scrolled(box, named(gtk_tree_view_new_with_model(GTK_TREE_MODEL(store)), "Rows"), "Rows view");
    gtk_tree_view_insert_column_with_attributes(GTK_TREE_VIEW(table), -1, "Title",
                                                gtk_cell_renderer_text_new(), "text", 0, NULL);
    g_signal_connect(table, "row-activated", G_CALLBACK(say_activated), NULL);
    add_buttons(add_scrolled(box, gtk_box_new(GTK_ORIENTATION_VERTICAL, 0), "Shelf"), "Shelf", 40);
}

static void add_tabs(GtkWidget *box)
{
    GtkWidget *notebook = kit_add(box, named(gtk_notebook_new(), "Pages"));
    gtk_notebook_set_scrollable(GTK_NOTEBOOK(notebook), TRUE);
    for (int i = 1; i <= 16; i++) {
        g_autofree char *title = g_strdup_printf("Page %d", i);
        g_autofree char *text = g_strdup_printf("Text of page %d", i);
        gtk_notebook_append_page(GTK_NOTEBOOK(notebook), gtk_label_new(text), gtk_label_new(title));
    }
}

int main(void)
{
    GtkWidget *box = kit_window("Verbs");
    add_menus(box);
    add_pointer_targets(kit_add(box, gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6)));
    GtkWidget *columns = kit_add(box, gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6));
    add_values(kit_add(columns, gtk_box_new(GTK_ORIENTATION_VERTICAL, 6)));
    add_views(kit_add(columns, gtk_box_new(GTK_ORIENTATION_VERTICAL, 6)));
    add_tabs(box);
    said = kit_add(box, gtk_label_new("nothing yet"));
    return kit_run();
}
