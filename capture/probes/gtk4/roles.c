/* What kind of widget a GtkWidget is. Its place and type come first, since GTK's accessible roles have gaps
 * and change from version to version. Those decide the rest, such as a program's own widgets. */
#include "capture/probes/gtk4/widgets.h"

/* From GTK 4.10 on. */
#define ACCESSIBLE_TOGGLE_BUTTON (GTK_ACCESSIBLE_ROLE_WINDOW + 1)

static const PwRole accessible_roles[] = {
    [GTK_ACCESSIBLE_ROLE_ALERT_DIALOG] = PW_ROLE_DIALOG,
    [GTK_ACCESSIBLE_ROLE_BUTTON] = PW_ROLE_BUTTON,
    [GTK_ACCESSIBLE_ROLE_CHECKBOX] = PW_ROLE_CHECKBOX,
    [GTK_ACCESSIBLE_ROLE_COLUMN_HEADER] = PW_ROLE_HEADER,
    [GTK_ACCESSIBLE_ROLE_COMBO_BOX] = PW_ROLE_COMBOBOX,
    [GTK_ACCESSIBLE_ROLE_DIALOG] = PW_ROLE_DIALOG,
    [GTK_ACCESSIBLE_ROLE_IMG] = PW_ROLE_ICON,
    [GTK_ACCESSIBLE_ROLE_LABEL] = PW_ROLE_LABEL,
    [GTK_ACCESSIBLE_ROLE_LINK] = PW_ROLE_LINK,
    [GTK_ACCESSIBLE_ROLE_LIST] = PW_ROLE_LIST,
    [GTK_ACCESSIBLE_ROLE_LIST_BOX] = PW_ROLE_LIST,
    [GTK_ACCESSIBLE_ROLE_LIST_ITEM] = PW_ROLE_LISTITEM,
    [GTK_ACCESSIBLE_ROLE_MENU_BAR] = PW_ROLE_MENUBAR,
    [GTK_ACCESSIBLE_ROLE_MENU_ITEM] = PW_ROLE_MENUITEM,
    [GTK_ACCESSIBLE_ROLE_MENU_ITEM_CHECKBOX] = PW_ROLE_MENUITEM,
    [GTK_ACCESSIBLE_ROLE_MENU_ITEM_RADIO] = PW_ROLE_MENUITEM,
    [GTK_ACCESSIBLE_ROLE_METER] = PW_ROLE_PROGRESSBAR,
    [GTK_ACCESSIBLE_ROLE_PROGRESS_BAR] = PW_ROLE_PROGRESSBAR,
    [GTK_ACCESSIBLE_ROLE_RADIO] = PW_ROLE_RADIO,
    [GTK_ACCESSIBLE_ROLE_SEPARATOR] = PW_ROLE_SEPARATOR,
    [GTK_ACCESSIBLE_ROLE_SWITCH] = PW_ROLE_SWITCH,
    [GTK_ACCESSIBLE_ROLE_TAB] = PW_ROLE_TAB,
    [GTK_ACCESSIBLE_ROLE_TAB_LIST] = PW_ROLE_TABLIST,
    [GTK_ACCESSIBLE_ROLE_TOOLBAR] = PW_ROLE_TOOLBAR,
    [ACCESSIBLE_TOGGLE_BUTTON] = PW_ROLE_TOGGLEBUTTON,
};

static PwRole accessible_role(GtkWidget *widget)
{
    gsize role = gtk_accessible_get_accessible_role(GTK_ACCESSIBLE(widget));
    return role < G_N_ELEMENTS(accessible_roles) ? accessible_roles[role] : PW_ROLE_OTHER;
}

gboolean pw_widget_wraps_button(GtkWidget *widget)
{
    return GTK_IS_MENU_BUTTON(widget) || GTK_IS_SCALE_BUTTON(widget) ||
           pw_widget_is_styled(widget, "colorbutton") || pw_widget_is_styled(widget, "fontbutton");
}

/* GTK 4 has given up its dialog class, so a window that belongs to another is one too. */
static PwRole role_of_native(GtkWidget *widget)
{
    if (!GTK_IS_WINDOW(widget)) {
        return pw_widget_is_styled(widget, "tooltip") ? PW_ROLE_TOOLTIP : PW_ROLE_POPUP;
    }
    return GTK_IS_DIALOG(widget) || gtk_window_get_transient_for(GTK_WINDOW(widget)) ||
                   accessible_role(widget) == PW_ROLE_DIALOG
               ? PW_ROLE_DIALOG
               : PW_ROLE_WINDOW;
}

static PwRole role_of_item(GtkWidget *item)
{
    g_autofree char *page = NULL;
    g_autoptr(GtkWidget) popover = NULL;
    if (pw_widget_is_a(item, "GtkModelButton")) {
        g_object_get(item, "menu-name", &page, "popover", &popover, NULL);
    }
    return page || popover ? PW_ROLE_MENU : PW_ROLE_MENUITEM;
}

static PwRole role_in_list(GtkWidget *row, GtkWidget *list)
{
    if (GTK_IS_COLUMN_VIEW(gtk_widget_get_parent(list)) || pw_widget_is_styled(row, "header") ||
        pw_widget_is_styled(row, "rubberband")) {
        return PW_ROLE_PANEL;
    }
    GtkWidget *opener = gtk_widget_get_parent(GTK_WIDGET(gtk_widget_get_native(list)));
    while (GTK_IS_BOX(opener)) {
        opener = gtk_widget_get_parent(opener);
    }
    return opener && accessible_role(opener) == PW_ROLE_COMBOBOX ? PW_ROLE_MENUITEM : PW_ROLE_LISTITEM;
}

static PwRole role_by_place(GtkWidget *widget, GtkWidget *parent)
{
    if (pw_widget_is_list(parent)) {
        return role_in_list(widget, parent);
    }
    if (GTK_IS_COLUMN_VIEW(parent) || GTK_IS_TREE_EXPANDER(widget)) {
        return PW_ROLE_PANEL;
    }
    if (GTK_IS_POPOVER_MENU_BAR(parent)) {
        return PW_ROLE_MENU;
    }
    if (GTK_IS_TREE_VIEW(parent) && GTK_IS_BUTTON(widget)) {
        return PW_ROLE_HEADER;
    }
    return GTK_IS_TREE_EXPANDER(parent) && pw_widget_is_styled(widget, "expander") ? PW_ROLE_EXPANDER
                                                                                   : PW_ROLE_OTHER;
}

static PwRole role_of_button(GtkWidget *button)
{
    PwRole role = accessible_role(button);
    if (role == PW_ROLE_TAB || role == PW_ROLE_RADIO || role == PW_ROLE_MENUITEM || role == PW_ROLE_LINK) {
        return role;
    }
    if (GTK_IS_CHECK_BUTTON(button)) {
        return pw_widget_is_styled(gtk_widget_get_first_child(button), "radio") ? PW_ROLE_RADIO
                                                                                : PW_ROLE_CHECKBOX;
    }
    return GTK_IS_TOGGLE_BUTTON(button) || GTK_IS_MENU_BUTTON(button) ? PW_ROLE_TOGGLEBUTTON : PW_ROLE_BUTTON;
}

static PwRole role_by_type(GtkWidget *widget)
{
    static const struct {
        const char *type;
        PwRole role;
    } types[] = {
        {"GtkLabel", PW_ROLE_LABEL},
        {"GtkImage", PW_ROLE_ICON},
        {"GtkPicture", PW_ROLE_ICON},
        {"GtkSpinner", PW_ROLE_ICON},
        {"GtkSpinButton", PW_ROLE_SPINBUTTON},
        {"GtkTextView", PW_ROLE_ENTRY},
        {"GtkSwitch", PW_ROLE_SWITCH},
        {"GtkExpander", PW_ROLE_EXPANDER},
        {"GtkScrollbar", PW_ROLE_SCROLLBAR},
        {"GtkRange", PW_ROLE_SLIDER},
        {"GtkScrolledWindow", PW_ROLE_SCROLLPANE},
        {"GtkPaned", PW_ROLE_SPLITPANE},
        {"GtkStatusbar", PW_ROLE_STATUSBAR},
        {"GtkNotebook", PW_ROLE_TABLIST},
        {"GtkTreeView", PW_ROLE_TABLE},
        {"GtkColumnView", PW_ROLE_TABLE},
        {"GtkIconView", PW_ROLE_LIST},
        {"GtkGridView", PW_ROLE_LIST},
        {"GtkFlowBox", PW_ROLE_LIST},
        {"GtkFlowBoxChild", PW_ROLE_LISTITEM},
        {"GtkDrawingArea", PW_ROLE_CANVAS},
        {"GtkGLArea", PW_ROLE_CANVAS},
        {"AdwTabBox", PW_ROLE_TABLIST},
        {"AdwTab", PW_ROLE_TAB},
    };
    for (GType type = G_OBJECT_TYPE(widget); type != GTK_TYPE_WIDGET; type = g_type_parent(type)) {
        const char *name = g_type_name(type);
        for (gsize i = 0; i < G_N_ELEMENTS(types); i++) {
            if (g_str_equal(name, types[i].type)) {
                return types[i].role;
            }
        }
    }
    /* A row may pass its text on to a spin button in it. */
    if (GTK_IS_EDITABLE(widget)) {
        return GTK_IS_SPIN_BUTTON(gtk_editable_get_delegate(GTK_EDITABLE(widget))) ? PW_ROLE_PANEL
                                                                                   : PW_ROLE_ENTRY;
    }
    return pw_widget_is_styled(widget, "cell") ? PW_ROLE_CELL : PW_ROLE_OTHER;
}

/* Whether a class of the program's own draws `widget`. */
static gboolean draws_itself(GtkWidget *widget)
{
    const GtkWidgetClass *known = g_type_class_peek(pw_widget_toolkit_type(widget));
    return GTK_WIDGET_GET_CLASS(widget)->snapshot != known->snapshot;
}

static PwRole role_of_rest(GtkWidget *widget)
{
    PwRole role = accessible_role(widget);
    if (role != PW_ROLE_OTHER) {
        /* A dialog within its window lies over the rest of that, and closes on Escape. */
        return role == PW_ROLE_DIALOG ? PW_ROLE_POPUP : role;
    }
    if (GTK_IS_LIST_BOX(widget) || GTK_IS_LIST_BOX_ROW(widget)) {
        return GTK_IS_LIST_BOX(widget) ? PW_ROLE_LIST : PW_ROLE_LISTITEM;
    }
    g_autoptr(GPtrArray) children = pw_widget_children(widget);
    if (children->len == 0 && draws_itself(widget)) {
        return PW_ROLE_CANVAS;
    }
    return children->len > 0 || GTK_IS_BOX(widget) ? PW_ROLE_PANEL : PW_ROLE_OTHER;
}

PwRole pw_widget_role(GtkWidget *widget)
{
    if (GTK_IS_NATIVE(widget)) {
        return role_of_native(widget);
    }
    PwRole role = role_by_place(widget, gtk_widget_get_parent(widget));
    if (role != PW_ROLE_OTHER) {
        return role;
    }
    if (GTK_IS_BUTTON(widget) || GTK_IS_CHECK_BUTTON(widget) || pw_widget_wraps_button(widget)) {
        return role_of_button(widget);
    }
    role = pw_widget_is_styled(widget, "modelbutton") ? role_of_item(widget) : role_by_type(widget);
    return role == PW_ROLE_OTHER ? role_of_rest(widget) : role;
}
