#include "controls.h"

#define TARGET_HEIGHT 28

static GtkWidget *status_line;

GtkWidget *kit_body(GtkWidget *box)
{
    GtkWidget *body = gtk_box_new(GTK_ORIENTATION_VERTICAL, 6);
    gtk_container_set_border_width(GTK_CONTAINER(body), 8);
    gtk_box_pack_start(GTK_BOX(box), body, TRUE, TRUE, 0);
    return body;
}

GtkWidget *kit_row(GtkWidget *box)
{
    return kit_add(box, gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6));
}

GtkWidget *kit_tab(GtkWidget *notebook, const char *label)
{
    GtkWidget *page = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    gtk_notebook_append_page(GTK_NOTEBOOK(notebook), page, gtk_label_new_with_mnemonic(label));
    return kit_body(page);
}

GtkWidget *kit_name(GtkWidget *widget, const char *name)
{
    atk_object_set_name(gtk_widget_get_accessible(widget), name);
    return widget;
}

GtkWidget *kit_scrolled(GtkWidget *box, GtkWidget *child, int height)
{
    GtkScrolledWindow *view = GTK_SCROLLED_WINDOW(gtk_scrolled_window_new(NULL, NULL));
    gtk_scrolled_window_set_overlay_scrolling(view, FALSE);
    gtk_scrolled_window_set_shadow_type(view, GTK_SHADOW_IN);
    gtk_scrolled_window_set_min_content_height(view, height);
    gtk_container_add(GTK_CONTAINER(view), child);
    gtk_box_pack_start(GTK_BOX(box), GTK_WIDGET(view), TRUE, TRUE, 0);
    return child;
}

static GtkWidget *add_labelled(GtkWidget *box, const char *label, GtkWidget *control)
{
    GtkWidget *row = kit_row(box);
    GtkWidget *caption = kit_add(row, gtk_label_new_with_mnemonic(label));
    gtk_label_set_mnemonic_widget(GTK_LABEL(caption), control);
    return kit_add(row, kit_name(control, gtk_label_get_text(GTK_LABEL(caption))));
}

GtkWidget *kit_check(GtkWidget *box, const char *label, KitAction action)
{
    GtkWidget *check = kit_add(box, gtk_check_button_new_with_mnemonic(label));
    gtk_widget_set_size_request(check, -1, TARGET_HEIGHT);
    if (action) {
        g_signal_connect(check, "toggled", action, NULL);
    }
    return check;
}

GtkWidget *kit_radios(GtkWidget *box, const char *choices)
{
    g_auto(GStrv) labels = g_strsplit(choices, "|", -1);
    GtkWidget *row = kit_row(box);
    GtkWidget *first = NULL;
    for (char **label = labels; *label; label++) {
        GtkWidget *radio = gtk_radio_button_new_with_mnemonic_from_widget(GTK_RADIO_BUTTON(first), *label);
        gtk_widget_set_size_request(kit_add(row, radio), -1, TARGET_HEIGHT);
        first = first ? first : radio;
    }
    return first;
}

GtkWidget *kit_combo(GtkWidget *box, const char *label, const char *choices)
{
    g_auto(GStrv) items = g_strsplit(choices, "|", -1);
    GtkWidget *combo = gtk_combo_box_text_new();
    for (char **item = items; *item; item++) {
        gtk_combo_box_text_append_text(GTK_COMBO_BOX_TEXT(combo), *item);
    }
    gtk_combo_box_set_active(GTK_COMBO_BOX(combo), 0);
    return add_labelled(box, label, combo);
}

GtkWidget *kit_spin(GtkWidget *box, const char *label, int low, int high, int value)
{
    GtkWidget *spin = gtk_spin_button_new_with_range(low, high, 1);
    gtk_spin_button_set_value(GTK_SPIN_BUTTON(spin), value);
    return add_labelled(box, label, spin);
}

GtkWidget *kit_slider(GtkWidget *box, const char *label, int low, int high, int value)
{
    GtkWidget *slider = gtk_scale_new_with_range(GTK_ORIENTATION_HORIZONTAL, low, high, 1);
    gtk_range_set_value(GTK_RANGE(slider), value);
    gtk_scale_set_draw_value(GTK_SCALE(slider), FALSE);
    gtk_widget_set_size_request(slider, 200, TARGET_HEIGHT);
    return add_labelled(box, label, slider);
}

GtkWidget *kit_list(GtkWidget *box, const char *name, const char *noun, int rows)
{
    g_autoptr(GtkListStore) store = gtk_list_store_new(1, G_TYPE_STRING);
    for (int i = 1; i <= rows; i++) {
        g_autofree char *text = g_strdup_printf("%s %d", noun, i);
        gtk_list_store_insert_with_values(store, NULL, -1, 0, text, -1);
    }
    GtkTreeView *list = GTK_TREE_VIEW(gtk_tree_view_new_with_model(GTK_TREE_MODEL(store)));
    GtkCellRenderer *renderer = gtk_cell_renderer_text_new();
    gtk_cell_renderer_set_fixed_size(renderer, -1, TARGET_HEIGHT);
    gtk_tree_view_insert_column_with_attributes(list, -1, name, renderer, "text", 0, NULL);
    gtk_tree_view_set_headers_visible(list, FALSE);
    gtk_tree_view_set_enable_search(list, FALSE);
    return kit_scrolled(box, kit_name(GTK_WIDGET(list), name), 5 * TARGET_HEIGHT);
}

static gboolean on_list_press(GtkTreeView *list, GdkEventButton *event, GtkWidget *menu)
{
    g_autoptr(GtkTreePath) path = NULL;
    if (!gdk_event_triggers_context_menu((GdkEvent *)event) ||
        !gtk_tree_view_get_path_at_pos(list, (int)event->x, (int)event->y, &path, NULL, NULL, NULL)) {
        return FALSE;
    }
    gtk_tree_view_set_cursor(list, path, NULL, FALSE);
    gtk_widget_show_all(menu);
    gtk_menu_popup_at_pointer(GTK_MENU(menu), (GdkEvent *)event);
    return TRUE;
}

GtkWidget *kit_context_menu(GtkWidget *list)
{
    GtkWidget *menu = gtk_menu_new();
    gtk_menu_attach_to_widget(GTK_MENU(menu), list, NULL);
    g_signal_connect(list, "button-press-event", G_CALLBACK(on_list_press), menu);
    return menu;
}

GtkWidget *kit_check_item(GtkWidget *menu, const char *label, gboolean checked, KitAction action)
{
    GtkWidget *item = gtk_check_menu_item_new_with_mnemonic(label);
    gtk_check_menu_item_set_active(GTK_CHECK_MENU_ITEM(item), checked);
    gtk_menu_shell_append(GTK_MENU_SHELL(menu), item);
    if (action) {
        g_signal_connect(item, "toggled", action, NULL);
    }
    return item;
}

void kit_separator(GtkWidget *menu)
{
    gtk_menu_shell_append(GTK_MENU_SHELL(menu), gtk_separator_menu_item_new());
}

GtkWidget *kit_status(GtkWidget *box)
{
    status_line = gtk_label_new("Ready");
    g_object_set(status_line, "xalign", 0.0, "margin", 6, NULL);
    g_object_add_weak_pointer(G_OBJECT(status_line), (gpointer *)&status_line);
    gtk_box_pack_end(GTK_BOX(box), status_line, FALSE, FALSE, 0);
    return status_line;
}

void kit_say(const char *text)
{
    if (status_line) {
        gtk_label_set_text(GTK_LABEL(status_line), text);
    }
}

static void on_plain_item(GtkWidget *item)
{
    const char *name = gtk_label_get_text(GTK_LABEL(gtk_bin_get_child(GTK_BIN(item))));
    g_autofree char *text = g_strconcat(name, ": done", NULL);
    kit_say(text);
}

void kit_plain_items(GtkWidget *menu, const char *labels)
{
    g_auto(GStrv) split = g_strsplit(labels, "|", -1);
    for (char **label = split; *label; label++) {
        kit_item(menu, *label, G_CALLBACK(on_plain_item));
    }
}

void kit_message(const char *title, const char *text)
{
    kit_show(kit_add(kit_body(kit_dialog(title)), gtk_label_new(text)));
}

GtkWidget *kit_modeless(const char *title, GtkWidget **slot)
{
    if (*slot) {
        gtk_window_present(GTK_WINDOW(*slot));
        return NULL;
    }
    GtkWidget *box = kit_dialog(title);
    *slot = gtk_widget_get_toplevel(box);
    gtk_window_set_modal(GTK_WINDOW(*slot), FALSE);
    g_signal_connect(*slot, "destroy", G_CALLBACK(gtk_widget_destroyed), slot);
    return box;
}

void kit_cropped_label(GtkWidget *box, const char *text, int width)
{
    GtkWidget *layout = kit_add(kit_row(box), gtk_layout_new(NULL, NULL));
    gtk_widget_set_size_request(layout, width, 2 * TARGET_HEIGHT);
    gtk_layout_put(GTK_LAYOUT(layout), gtk_label_new(text), 0, 8);
}
