/* Putting popovers into the tree as the menus of other toolkits are: each under what opened it, with its
 * items as children. */
#include "capture/probes/gtk4/widgets.h"

#define PAGE_HANDLE (G_GUINT64_CONSTANT(1) << 31)

/* GtkButtonRole, which is private. */
#define BUTTON_ROLE_TITLE 3

void pw_popups_visit_native(PwTree *tree, GtkWidget *native, PwContext context)
{
    if (g_hash_table_contains(tree->numbers, native)) {
        return;
    }
    PwNode node = {.widget = {.role = pw_widget_role(native), .xid = pw_native_xid(native)}};
    context.row = 0;
    context = pw_tree_enter(tree, native, &node, context);
    context.flat = GTK_IS_POPOVER_MENU(native) || pw_widget_is_a(native, "GtkTreePopover");
    pw_tree_visit_children(tree, native, context);
}

void pw_popups_visit_opened(PwTree *tree, GtkWidget *opener, PwContext context)
{
    for (guint i = 0; i < tree->windows->len; i++) {
        GtkWidget *popover = tree->windows->pdata[i];
        GtkWidget *holder = gtk_widget_get_parent(popover);
        if (GTK_IS_POPOVER(popover) && !GTK_IS_TEXT(holder) &&
            gtk_widget_get_native(holder) == gtk_widget_get_native(opener) &&
            pw_widget_holds(opener, holder)) {
            pw_popups_visit_native(tree, popover, context);
        }
    }
}

/* The item at the top of a submenu's page, which leads back; or NULL if `page` is none. */
static GtkWidget *title_of(GtkWidget *page)
{
    GtkWidget *first = GTK_IS_BOX(page) && GTK_IS_STACK(gtk_widget_get_parent(page))
                           ? gtk_widget_get_first_child(page)
                           : NULL;
    int role = 0;
    if (pw_widget_is_a(first, "GtkModelButton")) {
        g_object_get(first, "role", &role, NULL);
    }
    return role == BUTTON_ROLE_TITLE ? first : NULL;
}

/* The item that leads to the page of `title`. */
static GtkWidget *opener_of(GtkWidget *title)
{
    GtkWidget *opener = g_object_get_data(G_OBJECT(title), "focus");
    return opener ? opener : title;
}

static GtkWidget *outer_page(GtkWidget *page)
{
    GtkWidget *outer = opener_of(title_of(page));
    while (outer && gtk_widget_get_parent(outer) != gtk_widget_get_parent(page)) {
        outer = gtk_widget_get_parent(outer);
    }
    return outer && outer != page && title_of(outer) ? outer : NULL;
}

/* Writes a menu and its popup for each page on the way to `page`, and returns the last popup. The menu has
 * the place of the page's title, and the popup the rest. Pages that have slid away have no place. */
static int write_way(PwTree *tree, GtkWidget *page, PwContext context)
{
    GtkWidget *outer = outer_page(page);
    GtkWidget *title = title_of(page);
    PwWidgetFlags flags = PW_WIDGET_ENABLED | pw_flag_if(context.stock, PW_WIDGET_STOCK);
    PwNode menu = {
        .widget = {.role = PW_ROLE_MENU, .flags = flags, .handle = pw_widget_handle(opener_of(title))}};
    PwNode popup = {
        .widget = {.role = PW_ROLE_POPUP, .flags = flags, .handle = menu.widget.handle | PAGE_HANDLE}};
    menu.widget.parent = outer ? write_way(tree, outer, context) : context.parent;
    if (gtk_widget_get_mapped(page)) {
        pw_tree_locate(tree, title, context.clip, &menu);
        pw_tree_locate(tree, page, context.clip, &popup);
        PwBox *rest = &popup.widget.box;
        double top = pw_box_bottom(menu.widget.box);
        *rest = (PwBox){rest->x, top, rest->width, pw_box_bottom(*rest) - top};
    }
    pw_widget_describe_texts(tree, opener_of(title), &menu.widget);
    popup.widget.parent = pw_tree_add(tree, &menu);
    pw_tree_set_number(tree, title, popup.widget.parent);
    return pw_tree_add(tree, &popup);
}

gboolean pw_popups_visit_page(PwTree *tree, GtkWidget *page, PwContext context)
{
    GtkWidget *title = context.flat ? title_of(page) : NULL;
    if (!title) {
        return FALSE;
    }
    context.parent = write_way(tree, page, context);
    for (GtkWidget *item = gtk_widget_get_next_sibling(title); item;
         item = gtk_widget_get_next_sibling(item)) {
        pw_tree_visit(tree, item, context);
    }
    return TRUE;
}
