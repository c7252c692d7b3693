/* What kind of widget a GtkWidget is. ATK decides where it can, so that a program's own
 * roles count and the tree agrees with the one that AT-SPI gives. */
#include "capture/probes/gtk3/parts.h"

static const PwRole roles[ATK_ROLE_LAST_DEFINED] = {
    [ATK_ROLE_FRAME] = PW_ROLE_WINDOW,
    [ATK_ROLE_WINDOW] = PW_ROLE_WINDOW,
    [ATK_ROLE_DIALOG] = PW_ROLE_DIALOG,
    [ATK_ROLE_ALERT] = PW_ROLE_DIALOG,
    [ATK_ROLE_FILE_CHOOSER] = PW_ROLE_DIALOG,
    [ATK_ROLE_COLOR_CHOOSER] = PW_ROLE_DIALOG,
    [ATK_ROLE_FONT_CHOOSER] = PW_ROLE_DIALOG,
    [ATK_ROLE_TOOL_TIP] = PW_ROLE_TOOLTIP,
    [ATK_ROLE_PANEL] = PW_ROLE_PANEL,
    [ATK_ROLE_FILLER] = PW_ROLE_PANEL,
    [ATK_ROLE_VIEWPORT] = PW_ROLE_PANEL,
    [ATK_ROLE_INFO_BAR] = PW_ROLE_PANEL,
    [ATK_ROLE_SCROLL_PANE] = PW_ROLE_SCROLLPANE,
    [ATK_ROLE_SPLIT_PANE] = PW_ROLE_SPLITPANE,
    [ATK_ROLE_TOOL_BAR] = PW_ROLE_TOOLBAR,
    [ATK_ROLE_STATUSBAR] = PW_ROLE_STATUSBAR,
    [ATK_ROLE_MENU_BAR] = PW_ROLE_MENUBAR,
    [ATK_ROLE_MENU_ITEM] = PW_ROLE_MENUITEM,
    [ATK_ROLE_CHECK_MENU_ITEM] = PW_ROLE_MENUITEM,
    [ATK_ROLE_RADIO_MENU_ITEM] = PW_ROLE_MENUITEM,
    [ATK_ROLE_PUSH_BUTTON] = PW_ROLE_BUTTON,
    [ATK_ROLE_TOGGLE_BUTTON] = PW_ROLE_TOGGLEBUTTON,
    [ATK_ROLE_CHECK_BOX] = PW_ROLE_CHECKBOX,
    [ATK_ROLE_RADIO_BUTTON] = PW_ROLE_RADIO,
    [ATK_ROLE_COMBO_BOX] = PW_ROLE_COMBOBOX,
    [ATK_ROLE_TEXT] = PW_ROLE_ENTRY,
    [ATK_ROLE_ENTRY] = PW_ROLE_ENTRY,
    [ATK_ROLE_PASSWORD_TEXT] = PW_ROLE_ENTRY,
    [ATK_ROLE_TERMINAL] = PW_ROLE_ENTRY,
    [ATK_ROLE_LABEL] = PW_ROLE_LABEL,
    [ATK_ROLE_ACCEL_LABEL] = PW_ROLE_LABEL,
    [ATK_ROLE_HEADING] = PW_ROLE_LABEL,
    [ATK_ROLE_LINK] = PW_ROLE_LINK,
    [ATK_ROLE_ICON] = PW_ROLE_ICON,
    [ATK_ROLE_IMAGE] = PW_ROLE_ICON,
    [ATK_ROLE_ANIMATION] = PW_ROLE_ICON,
    [ATK_ROLE_PAGE_TAB_LIST] = PW_ROLE_TABLIST,
    [ATK_ROLE_PAGE_TAB] = PW_ROLE_TAB,
    [ATK_ROLE_LIST] = PW_ROLE_LIST,
    [ATK_ROLE_LIST_BOX] = PW_ROLE_LIST,
    [ATK_ROLE_LAYERED_PANE] = PW_ROLE_LIST,
    [ATK_ROLE_LIST_ITEM] = PW_ROLE_LISTITEM,
    [ATK_ROLE_TABLE] = PW_ROLE_TABLE,
    [ATK_ROLE_TREE_TABLE] = PW_ROLE_TABLE,
    [ATK_ROLE_TABLE_COLUMN_HEADER] = PW_ROLE_HEADER,
    [ATK_ROLE_TABLE_CELL] = PW_ROLE_CELL,
    [ATK_ROLE_SLIDER] = PW_ROLE_SLIDER,
    [ATK_ROLE_SPIN_BUTTON] = PW_ROLE_SPINBUTTON,
    [ATK_ROLE_SCROLL_BAR] = PW_ROLE_SCROLLBAR,
    [ATK_ROLE_PROGRESS_BAR] = PW_ROLE_PROGRESSBAR,
    [ATK_ROLE_LEVEL_BAR] = PW_ROLE_PROGRESSBAR,
    [ATK_ROLE_SEPARATOR] = PW_ROLE_SEPARATOR,
    [ATK_ROLE_DRAWING_AREA] = PW_ROLE_CANVAS,
    [ATK_ROLE_CANVAS] = PW_ROLE_CANVAS,
    [ATK_ROLE_CALENDAR] = PW_ROLE_CANVAS,
};

static void collect_mapped(GtkWidget *child, gpointer children)
{
    if (gtk_widget_get_mapped(child)) {
        g_ptr_array_add(children, child);
    }
}

GPtrArray *pw_widget_children(GtkWidget *widget)
{
    GPtrArray *children = g_ptr_array_new();
    if (GTK_IS_CONTAINER(widget)) {
        gtk_container_forall(GTK_CONTAINER(widget), collect_mapped, children);
    }
    return children;
}

/* A leaf that the program draws: by a handler, or by a class of its own. */
static gboolean is_canvas(GtkWidget *widget)
{
    g_autoptr(GPtrArray) children = pw_widget_children(widget);
    if (children->len > 0) {
        return FALSE;
    }
    GType known = G_OBJECT_TYPE(widget);
    while (!g_str_has_prefix(g_type_name(known), "Gtk")) {
        known = g_type_parent(known);
    }
    return GTK_WIDGET_GET_CLASS(widget)->draw != GTK_WIDGET_CLASS(g_type_class_peek(known))->draw ||
           g_signal_has_handler_pending(widget, g_signal_lookup("draw", GTK_TYPE_WIDGET), 0, FALSE);
}

static PwRole role_of_window(GtkWindow *window, PwRole role)
{
    if (role == PW_ROLE_TOOLTIP || role == PW_ROLE_DIALOG) {
        return role;
    }
    return gtk_window_get_window_type(window) == GTK_WINDOW_POPUP ? PW_ROLE_POPUP : PW_ROLE_WINDOW;
}

PwRole pw_widget_role(GtkWidget *widget)
{
    AtkRole accessible = atk_object_get_role(gtk_widget_get_accessible(widget));
    PwRole role = accessible < ATK_ROLE_LAST_DEFINED ? roles[accessible] : PW_ROLE_OTHER;
    if (GTK_IS_WINDOW(widget)) {
        return role_of_window(GTK_WINDOW(widget), role);
    }
    if (GTK_IS_MENU(widget) || GTK_IS_POPOVER(widget)) {
        return PW_ROLE_POPUP;
    }
    if (GTK_IS_MENU_ITEM(widget) && role != PW_ROLE_SEPARATOR) {
        /* An item with nothing in it is drawn as a separator. */
        PwRole item = gtk_bin_get_child(GTK_BIN(widget)) ? PW_ROLE_MENUITEM : PW_ROLE_SEPARATOR;
        return gtk_menu_item_get_submenu(GTK_MENU_ITEM(widget)) ? PW_ROLE_MENU : item;
    }
    const struct {
        GType type;
        PwRole role;
    } types[] = {
        {GTK_TYPE_SWITCH, PW_ROLE_SWITCH},
        {GTK_TYPE_EXPANDER, PW_ROLE_EXPANDER},
        {GTK_TYPE_LINK_BUTTON, PW_ROLE_LINK},
        {GTK_TYPE_SCALE_BUTTON, PW_ROLE_BUTTON},
        {GTK_TYPE_FLOW_BOX, PW_ROLE_LIST},
        {GTK_TYPE_FLOW_BOX_CHILD, PW_ROLE_LISTITEM},
        {GTK_TYPE_SEPARATOR_TOOL_ITEM, PW_ROLE_SEPARATOR},
        {GTK_TYPE_TREE_VIEW, PW_ROLE_TABLE},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(types); i++) {
        if (G_TYPE_CHECK_INSTANCE_TYPE(widget, types[i].type)) {
            return types[i].role;
        }
    }
    if (role == PW_ROLE_DIALOG || role == PW_ROLE_WINDOW) {
        return PW_ROLE_PANEL;
    }
    return (role == PW_ROLE_OTHER || role == PW_ROLE_PANEL) && is_canvas(widget) ? PW_ROLE_CANVAS : role;
}

static gboolean menu_overflows(GtkWidget *menu)
{
    int height = 0;
    gtk_widget_get_preferred_height(menu, NULL, &height);
    return height > gtk_widget_get_allocated_height(menu);
}

/* A menu that would fit has arrows too if it is shifted to put a combo box's choice under the pointer. */
static gboolean menu_is_shifted(GtkWidget *menu)
{
    g_autoptr(GList) items = gtk_container_get_children(GTK_CONTAINER(menu));
    GdkWindow *sheet = items ? gtk_widget_get_parent_window(items->data) : NULL;
    GdkWindow *view = sheet ? gdk_window_get_parent(sheet) : NULL;
    if (!view) {
        return FALSE;
    }
    int y = 0;
    gdk_window_get_position(sheet, NULL, &y);
    return y < 0 || y + gdk_window_get_height(sheet) > gdk_window_get_height(view);
}

gboolean pw_menu_scrolls(GtkWidget *menu)
{
    return menu_overflows(menu) || menu_is_shifted(menu);
}
