/* Walking the mapped widgets in document order. */
#include "capture/probes/gtk4/widgets.h"

#include <math.h>

/* A container with more children than this does not stack them. */
#define MAX_LAYERS 12

GPtrArray *pw_widget_children(GtkWidget *widget)
{
    GPtrArray *children = g_ptr_array_new();
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child;
         child = gtk_widget_get_next_sibling(child)) {
        if (gtk_widget_get_mapped(child) && !GTK_IS_NATIVE(child)) {
            g_ptr_array_add(children, child);
        }
    }
    return children;
}

/* GTK's own function leaves out the label that it gives to a page with none. */
GtkWidget *pw_notebook_tab(GtkNotebook *notebook, GtkWidget *page)
{
    g_autoptr(GtkWidget) tab = NULL;
    g_object_get(gtk_notebook_get_page(notebook, page), "tab", &tab, NULL);
    return tab;
}

/* A scroll bar fades in when the pointer comes near. */
static gboolean is_shown(GtkWidget *widget)
{
    return widget && gtk_widget_get_mapped(widget) && !GTK_IS_NATIVE(widget) &&
           (gtk_widget_get_opacity(widget) > 0 || GTK_IS_SCROLLBAR(widget));
}

static gboolean is_push_button(PwRole role)
{
    return role == PW_ROLE_BUTTON || role == PW_ROLE_TOGGLEBUTTON || role == PW_ROLE_LINK;
}

static gboolean is_field(PwRole role)
{
    return is_push_button(role) || role == PW_ROLE_CHECKBOX || role == PW_ROLE_RADIO ||
           role == PW_ROLE_SWITCH || role == PW_ROLE_ENTRY || role == PW_ROLE_COMBOBOX ||
           role == PW_ROLE_SPINBUTTON || role == PW_ROLE_SLIDER || role == PW_ROLE_EXPANDER;
}

static void visit_inner(PwTree *tree, GtkWidget *widget, gboolean (*wanted)(PwRole role), PwContext context)
{
    g_autoptr(GPtrArray) children = pw_widget_children(widget);
    for (guint i = 0; i < children->len; i++) {
        if (wanted(pw_widget_role(children->pdata[i]))) {
            pw_tree_visit(tree, children->pdata[i], context);
        } else if (is_shown(children->pdata[i])) {
            visit_inner(tree, children->pdata[i], wanted, context);
        }
    }
}

void pw_tree_visit_controls(PwTree *tree, GtkWidget *widget, PwContext context)
{
    visit_inner(tree, widget, is_field, context);
}

/* A list has widgets only for the rows near its view, and does not tell which those are. So this goes by the
 * height of the first, and is exact where all rows are alike. */
static int first_row(GtkWidget *list, GtkWidget *row)
{
    graphene_rect_t bounds;
    int pitch = gtk_widget_get_allocated_height(row);
    GtkAdjustment *range = gtk_scrollable_get_vadjustment(GTK_SCROLLABLE(list));
    if (!range || pitch <= 0 || !gtk_widget_compute_bounds(row, list, &bounds)) {
        return 0;
    }
    return (int)MAX(lround((gtk_adjustment_get_value(range) + bounds.origin.y) / pitch), 0);
}

void pw_tree_visit_children(PwTree *tree, GtkWidget *widget, PwContext context)
{
    g_autoptr(GPtrArray) children = pw_widget_children(widget);
    gboolean has_rows = pw_widget_is_list(widget) && children->len > 0;
    int first = has_rows ? first_row(widget, children->pdata[0]) : 0;
    gboolean may_stack =
        children->len <= MAX_LAYERS && !has_rows && !GTK_IS_BOX(widget) && !GTK_IS_GRID(widget);
    GdkRectangle allowed = context.clip;
    context.column = 0;
    for (guint i = 0; i < children->len; i++, context.column++) {
        context.row = has_rows ? first + (int)i : context.row;
        context.clip = allowed;
        for (guint above = i + 1; may_stack && above < children->len; above++) {
            context.clip =
                pw_widget_uncovered(tree, children->pdata[i], children->pdata[above], context.clip);
        }
        pw_tree_visit(tree, children->pdata[i], context);
    }
}

static void visit_inside(PwTree *tree, GtkWidget *widget, PwRole role, PwContext context)
{
    if (GTK_IS_NOTEBOOK(widget)) {
        pw_notebook_visit(tree, GTK_NOTEBOOK(widget), context);
    } else if (GTK_IS_EXPANDER(widget)) {
        pw_tree_visit(tree, gtk_expander_get_child(GTK_EXPANDER(widget)), context);
    } else if (GTK_IS_COMBO_BOX(widget) && gtk_combo_box_get_has_entry(GTK_COMBO_BOX(widget))) {
        pw_tree_visit(tree, gtk_combo_box_get_child(GTK_COMBO_BOX(widget)), context);
    } else if (role == PW_ROLE_CELL || role == PW_ROLE_TAB) {
        pw_tree_visit_controls(tree, widget, context);
    } else if (is_field(role) && GTK_IS_LIST_BOX_ROW(widget)) {
        visit_inner(tree, widget, is_push_button, context);
    } else if (GTK_IS_TEXT_VIEW(widget) ||
               !(is_field(role) || role == PW_ROLE_MENU || role == PW_ROLE_MENUITEM ||
                 role == PW_ROLE_HEADER || role == PW_ROLE_SCROLLBAR || role == PW_ROLE_PROGRESSBAR)) {
        pw_tree_visit_children(tree, widget, context);
    }
    if (role == PW_ROLE_MENU || role == PW_ROLE_COMBOBOX || pw_widget_wraps_button(widget)) {
        pw_popups_visit_opened(tree, widget, context);
    }
}

/* An item that GTK puts in the context menu of a text, where the program can add its own. */
static gboolean is_stock_item(GtkWidget *widget, PwRole role)
{
    GtkWidget *text =
        role == PW_ROLE_MENUITEM ? gtk_widget_get_parent(GTK_WIDGET(gtk_widget_get_native(widget))) : NULL;
    return (GTK_IS_TEXT(text) || GTK_IS_TEXT_VIEW(text) || GTK_IS_LABEL(text)) &&
           pw_widget_is_editing_item(widget);
}

/* Whether `button` is a part of one of the toolkit's widgets, where the program cannot give it a name. */
static gboolean is_built_in(GtkWidget *button)
{
    GtkWidget *parent = gtk_widget_get_parent(button);
    GtkWidget *revealer = gtk_widget_get_parent(parent);
    GtkWidget *bar = GTK_IS_REVEALER(revealer) ? gtk_widget_get_parent(revealer) : NULL;
    return pw_widget_is_styled(parent, "toast") || gtk_widget_get_ancestor(parent, GTK_TYPE_CALENDAR) ||
           gtk_widget_get_ancestor(parent, GTK_TYPE_SCALE_BUTTON) ||
           ((GTK_IS_INFO_BAR(bar) || GTK_IS_SEARCH_BAR(bar)) && gtk_widget_has_css_class(button, "close"));
}

PwContext pw_tree_enter(PwTree *tree, GtkWidget *widget, PwNode *node, PwContext context)
{
    PwWidget *out = &node->widget;
    PwRole role = out->role;
    out->parent = context.parent;
    out->handle = pw_widget_handle(widget);
    context.clip = pw_tree_locate(tree, widget, context.clip, node);
    context.stock |= pw_widget_is_stock(widget) || is_stock_item(widget, role);
    if (role == PW_ROLE_CELL || role == PW_ROLE_LISTITEM || role == PW_ROLE_MENUITEM) {
        out->row = context.row;
    }
    if (role == PW_ROLE_CELL || (role == PW_ROLE_HEADER && !GTK_IS_BUTTON(widget))) {
        out->column = context.column;
    }
    pw_widget_describe(tree, widget, node);
    gboolean is_unnamed = role == PW_ROLE_BUTTON && !out->name && !out->tooltip;
    out->flags |= pw_flag_if(context.stock || (is_unnamed && is_built_in(widget)), PW_WIDGET_STOCK);
    context.parent = pw_tree_add(tree, node);
    pw_tree_set_number(tree, widget, context.parent);
    context.flat = role == PW_ROLE_TABLE || role == PW_ROLE_MENUBAR ||
                   (role == PW_ROLE_TABLIST && !GTK_IS_NOTEBOOK(widget)) ||
                   (context.flat && role == PW_ROLE_SCROLLPANE);
    return context;
}

/* Whether the widget of `node` is only a container or an ornament, where there is no call for one. */
static gboolean is_left_out(GtkWidget *widget, const PwNode *node, PwContext context)
{
    PwRole role = node->widget.role;
    if (context.flat) {
        return role == PW_ROLE_PANEL || role == PW_ROLE_OTHER ||
               (role == PW_ROLE_SCROLLPANE && !node->traits);
    }
    return role == PW_ROLE_OTHER && pw_widget_is_a(widget, "GtkBuiltinIcon");
}

void pw_tree_visit(PwTree *tree, GtkWidget *widget, PwContext context)
{
    if (!is_shown(widget) || pw_popups_visit_page(tree, widget, context)) {
        return;
    }
    PwNode node = {.widget = {.role = pw_widget_role(widget)}};
    pw_widget_describe_scrolling(widget, &node);
    if (is_left_out(widget, &node, context)) {
        context.clip = pw_tree_locate(tree, widget, context.clip, &node);
        pw_tree_visit_children(tree, widget, context);
        return;
    }
    /* Tabs that do not fit are faded or scrolled away. */
    node.traits |= node.widget.role == PW_ROLE_TAB ? PW_TRAIT_PANS_X : 0;
    context = pw_tree_enter(tree, widget, &node, context);
    visit_inside(tree, widget, node.widget.role, context);
    if (GTK_IS_TREE_VIEW(widget) || GTK_IS_ICON_VIEW(widget)) {
        pw_rows_write(tree, widget, &node, context.parent);
    }
}

static gboolean is_within_stock(GtkWidget *widget)
{
    return widget && (pw_widget_is_stock(widget) || is_within_stock(gtk_widget_get_parent(widget)));
}

void pw_tree_write(PwTree *tree)
{
    pw_natives_list(tree->windows);
    size_t count = pw_writer_reserve(tree->writer);
    /* Windows, then the popups that nothing in them has claimed. */
    for (int popups = FALSE; popups <= TRUE; popups++) {
        for (guint i = 0; i < tree->windows->len; i++) {
            GtkWidget *native = tree->windows->pdata[i];
            if (popups || GTK_IS_WINDOW(native)) {
                pw_popups_visit_native(tree, native,
                                       (PwContext){.parent = PW_NO_WIDGET, .stock = is_within_stock(native)});
            }
        }
    }
    pw_writer_patch(tree->writer, count, tree->records->len);
}
