/* How a widget scrolls. */
#include "capture/probes/gtk/tree.h"

#define LEAST_WHEELED_HEIGHT 48

/* Whether `container` shows a scroll bar that can be moved, for `wanted` unless that is NULL. */
static gboolean holds_scrollbar(GtkWidget *container, GtkOrientation orientation, GtkAdjustment *wanted)
{
    g_autoptr(GPtrArray) children = pw_widget_children(container);
    for (guint i = 0; i < children->len; i++) {
        GtkWidget *bar = children->pdata[i];
        if (!GTK_IS_SCROLLBAR(bar) || gtk_orientable_get_orientation(GTK_ORIENTABLE(bar)) != orientation) {
            continue;
        }
        g_autoptr(GtkAdjustment) range = NULL;
        g_object_get(bar, "adjustment", &range, NULL);
        if ((!wanted || range == wanted) &&
            gtk_adjustment_get_upper(range) - gtk_adjustment_get_lower(range) >
                gtk_adjustment_get_page_size(range)) {
            return TRUE;
        }
    }
    return FALSE;
}

/* A view that hides its scroll bar still follows the wheel, which goes up and down. Nobody tries that on a
 * view of one line. */
static gboolean takes_wheel(GtkWidget *container, GtkOrientation orientation, GtkAdjustment *wanted)
{
    if (orientation != GTK_ORIENTATION_VERTICAL || !GTK_IS_SCROLLED_WINDOW(container)) {
        return FALSE;
    }
    GtkPolicyType policy = GTK_POLICY_NEVER;
    gtk_scrolled_window_get_policy(GTK_SCROLLED_WINDOW(container), NULL, &policy);
    GtkAdjustment *range = gtk_scrolled_window_get_vadjustment(GTK_SCROLLED_WINDOW(container));
    double page = gtk_adjustment_get_page_size(range);
    return policy == GTK_POLICY_EXTERNAL && range == wanted && page >= LEAST_WHEELED_HEIGHT &&
           gtk_adjustment_get_upper(range) - gtk_adjustment_get_lower(range) > page;
}

/* A scroll bar is inside the widget that it moves, as in an editor, or close beside it. */
static gboolean has_scrollbar(GtkWidget *widget, GtkOrientation orientation)
{
    GtkAdjustment *range = NULL;
    gboolean adjustable = GTK_IS_SCROLLABLE(widget) || GTK_IS_SCROLLED_WINDOW(widget);
    if (adjustable) {
        g_object_get(widget, orientation == GTK_ORIENTATION_VERTICAL ? "vadjustment" : "hadjustment", &range,
                     NULL);
    }
    gboolean found = FALSE;
    GtkWidget *around = widget;
    for (int level = 0; around && level <= (adjustable ? 3 : 2) && !found; level++) {
        if (!adjustable && GTK_IS_VIEWPORT(around)) {
            break;
        }
        found = holds_scrollbar(around, orientation, range) || takes_wheel(around, orientation, range);
        around = gtk_widget_get_parent(around);
    }
    g_clear_object(&range);
    return found;
}

void pw_widget_describe_scrolling(GtkWidget *widget, PwNode *node)
{
    PwRole role = node->widget.role;
    if (GTK_IS_SCROLLABLE(widget) || GTK_IS_SCROLLED_WINDOW(widget) || role == PW_ROLE_CANVAS ||
        (role == PW_ROLE_ENTRY && !GTK_IS_EDITABLE(widget))) {
        gboolean x = has_scrollbar(widget, GTK_ORIENTATION_HORIZONTAL);
        gboolean y = has_scrollbar(widget, GTK_ORIENTATION_VERTICAL);
        node->traits |= (x ? PW_TRAIT_PANS_X : 0) | (y ? PW_TRAIT_PANS_Y : 0);
        /* A view in a scrolled window leaves the flags to that. */
        if (!GTK_IS_SCROLLED_WINDOW(gtk_widget_get_parent(widget))) {
            node->widget.flags |= (x ? PW_WIDGET_SCROLLS_X : 0) | (y ? PW_WIDGET_SCROLLS_Y : 0);
        }
    }
    /* These follow the caret or the selection, with or without a scroll bar. */
    if (role == PW_ROLE_ENTRY || role == PW_ROLE_SPINBUTTON) {
        node->traits |= PW_TRAIT_PANS_X | (GTK_IS_EDITABLE(widget) ? 0 : PW_TRAIT_PANS_Y);
    } else if (GTK_IS_TREE_VIEW(widget) || GTK_IS_ICON_VIEW(widget)) {
        node->traits |= PW_TRAIT_PANS_Y;
    }
}
