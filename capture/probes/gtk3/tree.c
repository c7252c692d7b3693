/* Walking the mapped widgets in document order. */
#include "capture/probes/gtk3/parts.h"

#include <gdk/gdkx.h>

#include <gtk/gtkx.h>

static guint32 xid_of(GtkWidget *window)
{
    return (guint32)gdk_x11_window_get_xid(gtk_widget_get_window(window));
}

static int compare_ages(gconstpointer a, gconstpointer b)
{
    return xid_of(*(GtkWidget *const *)a) < xid_of(*(GtkWidget *const *)b) ? -1 : 1;
}

/* A tray icon counts as mapped even where there is no tray to show it. */
static gboolean is_off_screen(GtkWidget *toplevel)
{
    return GTK_IS_OFFSCREEN_WINDOW(toplevel) ||
           (GTK_IS_PLUG(toplevel) && !gtk_plug_get_embedded(GTK_PLUG(toplevel)));
}

static void list_windows(PwTree *tree)
{
    g_autoptr(GList) toplevels = gtk_window_list_toplevels();
    for (GList *item = toplevels; item; item = item->next) {
        GdkWindow *window = gtk_widget_get_mapped(item->data) ? gtk_widget_get_window(item->data) : NULL;
        if (window && !is_off_screen(item->data) && !gdk_window_is_destroyed(window) &&
            !(gdk_window_get_state(window) & GDK_WINDOW_STATE_ICONIFIED)) {
            g_ptr_array_add(tree->windows, g_object_ref(item->data));
        }
    }
    g_ptr_array_sort(tree->windows, compare_ages);
}

const PwPlace *pw_tree_place(PwTree *tree, GdkWindow *window)
{
    PwPlace *place = g_hash_table_lookup(tree->places, window);
    if (place) {
        return place;
    }
    place = g_new0(PwPlace, 1);
    place->box.width = gdk_window_get_width(window);
    place->box.height = gdk_window_get_height(window);
    GdkWindow *parent = gdk_window_get_effective_parent(window);
    if (parent && gdk_window_get_effective_toplevel(window) != window) {
        const PwPlace *outer = pw_tree_place(tree, parent);
        double x = 0;
        double y = 0;
        gdk_window_coords_to_parent(window, 0, 0, &x, &y);
        place->box.x = outer->box.x + (int)x;
        place->box.y = outer->box.y + (int)y;
        gdk_rectangle_intersect(&place->box, &outer->clip, &place->clip);
    } else {
        gdk_window_get_origin(window, &place->box.x, &place->box.y);
        place->clip = place->box;
    }
    g_hash_table_insert(tree->places, window, place);
    return place;
}

GdkRectangle pw_tree_locate(PwTree *tree, GtkWidget *widget, GdkRectangle allowed, PwNode *node)
{
    GdkRectangle box;
    GdkRectangle drawn;
    gtk_widget_get_allocation(widget, &box);
    gtk_widget_get_clip(widget, &drawn);
    GdkWindow *window =
        gtk_widget_get_parent(widget) ? gtk_widget_get_parent_window(widget) : gtk_widget_get_window(widget);
    /* A popover's allocation is relative to its own window. */
    gboolean own = GTK_IS_POPOVER(widget) || GTK_IS_WINDOW(widget);
    const PwPlace *place = pw_tree_place(tree, own ? gtk_widget_get_window(widget) : window);
    int dx = place->box.x - (own ? box.x : 0);
    int dy = place->box.y - (own ? box.y : 0);
    box = (GdkRectangle){box.x + dx, box.y + dy, box.width, box.height};
    drawn = (GdkRectangle){drawn.x + dx, drawn.y + dy, drawn.width, drawn.height};
    gdk_rectangle_intersect(&allowed, &place->clip, &allowed);
    node->widget.box = pw_box_from_rectangle(box);
    node->widget.clip = pw_box_from_rectangle(allowed);
    gdk_rectangle_intersect(&allowed, &drawn, &allowed);
    return allowed;
}

/* An item that GTK puts in the context menu of a text, where the program can add its own. */
static gboolean is_stock_item(GtkWidget *widget)
{
    GtkWidget *menu = GTK_IS_MENU_ITEM(widget) ? gtk_widget_get_parent(widget) : NULL;
    GtkWidget *text = GTK_IS_MENU(menu) ? gtk_menu_get_attach_widget(GTK_MENU(menu)) : NULL;
    return (GTK_IS_ENTRY(text) || GTK_IS_TEXT_VIEW(text) || GTK_IS_LABEL(text)) &&
           pw_widget_is_editing_item(widget);
}

GtkWidget *pw_notebook_tab(GtkNotebook *notebook, GtkWidget *page)
{
    return gtk_notebook_get_tab_label(notebook, page);
}

PwPlace pw_rows_place(PwTree *tree, GtkWidget *view)
{
    return *pw_tree_place(tree, GTK_IS_TREE_VIEW(view) ? gtk_tree_view_get_bin_window(GTK_TREE_VIEW(view))
                                                       : gtk_widget_get_window(view));
}

static void visit_children(PwTree *tree, GtkWidget *widget, PwContext context)
{
    /* The content of a collapsed expander may be mapped all the same, with no place. */
    if (GTK_IS_EXPANDER(widget) && !gtk_expander_get_expanded(GTK_EXPANDER(widget))) {
        return;
    }
    g_autoptr(GPtrArray) children = pw_widget_children(widget);
    GtkWidget *own_label =
        GTK_IS_EXPANDER(widget) ? gtk_expander_get_label_widget(GTK_EXPANDER(widget)) : NULL;
    /* Popovers lie over the rest of their window, so they come last. */
    for (int popovers = FALSE; popovers <= GTK_IS_WINDOW(widget); popovers++) {
        for (guint i = 0; i < children->len; i++) {
            GtkWidget *child = children->pdata[i];
            if (child != own_label && (GTK_IS_WINDOW(widget) && GTK_IS_POPOVER(child)) == popovers) {
                pw_tree_visit(tree, child, context);
            }
        }
    }
}

void pw_tree_visit_controls(PwTree *tree, GtkWidget *widget, PwContext context)
{
    if (GTK_IS_BUTTON(widget) || GTK_IS_ENTRY(widget)) {
        pw_tree_visit(tree, widget, context);
        return;
    }
    g_autoptr(GPtrArray) children = pw_widget_children(widget);
    for (guint i = 0; i < children->len; i++) {
        pw_tree_visit_controls(tree, children->pdata[i], context);
    }
}

/* A menu stands for the window that holds it. */
static void visit_window(PwTree *tree, GtkWidget *window, PwContext context)
{
    if (!g_ptr_array_find(tree->windows, window, NULL) || g_hash_table_contains(tree->numbers, window)) {
        return;
    }
    GtkWidget *child = gtk_bin_get_child(GTK_BIN(window));
    int number = (int)tree->records->len;
    context.clip = PW_EVERYWHERE;
    pw_tree_visit(tree, GTK_IS_MENU(child) && gtk_widget_get_mapped(child) ? child : window, context);
    pw_tree_set_number(tree, window, number);
}

static void visit_combo_box(PwTree *tree, GtkComboBox *combo, PwContext context)
{
    if (gtk_combo_box_get_has_entry(combo)) {
        pw_tree_visit(tree, gtk_bin_get_child(GTK_BIN(combo)), context);
    }
    gboolean open = FALSE;
    g_object_get(combo, "popup-shown", &open, NULL);
    AtkObject *popup = open ? gtk_combo_box_get_popup_accessible(combo) : NULL;
    GtkWidget *list = GTK_IS_ACCESSIBLE(popup) ? gtk_accessible_get_widget(GTK_ACCESSIBLE(popup)) : NULL;
    if (list) {
        visit_window(tree, gtk_widget_get_toplevel(list), context);
    }
}

static void visit_inside(PwTree *tree, GtkWidget *widget, const PwNode *node, PwContext context)
{
    PwRole role = node->widget.role;
    if (GTK_IS_MENU_ITEM(widget)) {
        GtkWidget *submenu = gtk_menu_item_get_submenu(GTK_MENU_ITEM(widget));
        if (submenu && gtk_widget_get_mapped(submenu)) {
            visit_window(tree, gtk_widget_get_toplevel(submenu), context);
        }
    } else if (GTK_IS_COMBO_BOX(widget)) {
        visit_combo_box(tree, GTK_COMBO_BOX(widget), context);
    } else if (GTK_IS_NOTEBOOK(widget)) {
        pw_notebook_visit(tree, GTK_NOTEBOOK(widget), context);
    } else if (!GTK_IS_BUTTON(widget) && (role != PW_ROLE_ENTRY || GTK_IS_TEXT_VIEW(widget))) {
        visit_children(tree, widget, context);
    }
    if (GTK_IS_TREE_VIEW(widget) || GTK_IS_ICON_VIEW(widget)) {
        pw_rows_write(tree, widget, node, context.parent);
    }
}

/* A scroll bar fades in when the pointer comes near. */
static gboolean is_transparent(GtkWidget *widget)
{
    return gtk_widget_get_opacity(widget) == 0 && !GTK_IS_WINDOW(widget) && !GTK_IS_SCROLLBAR(widget);
}

void pw_tree_visit(PwTree *tree, GtkWidget *widget, PwContext context)
{
    if (!widget || !gtk_widget_get_mapped(widget) || !gtk_widget_get_window(widget) ||
        is_transparent(widget)) {
        return;
    }
    PwNode node = {.widget = {.role = pw_widget_role(widget), .parent = context.parent}};
    node.widget.handle = pw_widget_handle(widget);
    if (GTK_IS_WINDOW(widget) || GTK_IS_MENU(widget)) {
        GtkWidget *window = gtk_widget_get_toplevel(widget);
        node.widget.xid = g_hash_table_contains(tree->numbers, window) ? 0 : xid_of(window);
    }
    context.clip = pw_tree_locate(tree, widget, context.clip, &node);
    context.stock =
        (context.stock && widget != context.guest) || pw_widget_is_stock(widget) || is_stock_item(widget);
    if (context.stock && GTK_IS_FILE_CHOOSER(widget) && !GTK_IS_FILE_CHOOSER_BUTTON(widget)) {
        context.guest = gtk_file_chooser_get_extra_widget(GTK_FILE_CHOOSER(widget));
    }
    node.widget.flags = context.stock ? PW_WIDGET_STOCK : 0;
    pw_widget_describe(tree, widget, &node);
    pw_widget_describe_scrolling(widget, &node);
    if (GTK_IS_MENU(widget) && pw_menu_scrolls(widget)) {
        node.traits |= PW_TRAIT_PANS_Y;
        node.widget.flags |= PW_WIDGET_SCROLLS_Y;
    }
    context.parent = pw_tree_add(tree, &node);
    pw_tree_set_number(tree, widget, context.parent);
    visit_inside(tree, widget, &node, context);
}

/* Whether `window` holds a submenu of an item that is showing, and so is reached through that. */
static gboolean is_submenu(GtkWidget *window)
{
    GtkWidget *child = gtk_bin_get_child(GTK_BIN(window));
    GtkWidget *item = GTK_IS_MENU(child) ? gtk_menu_get_attach_widget(GTK_MENU(child)) : NULL;
    return GTK_IS_MENU_ITEM(item) && gtk_widget_get_mapped(item);
}

void pw_tree_write(PwTree *tree)
{
    list_windows(tree);
    size_t count = pw_writer_reserve(tree->writer);
    /* Windows, then the popups that nothing in them has claimed, then what is left of the submenus. */
    for (int pass = 0; pass < 3; pass++) {
        for (guint i = 0; i < tree->windows->len; i++) {
            GtkWidget *window = tree->windows->pdata[i];
            if ((gtk_window_get_window_type(GTK_WINDOW(window)) == GTK_WINDOW_POPUP) + is_submenu(window) ==
                pass) {
                visit_window(tree, window, (PwContext){.parent = PW_NO_WIDGET});
            }
        }
    }
    pw_writer_patch(tree->writer, count, tree->records->len);
}
