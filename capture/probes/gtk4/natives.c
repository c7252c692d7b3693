/* The widgets that have an X window of their own, and where on the screen a widget is. */
#include "capture/probes/gtk4/widgets.h"

#include <gdk/x11/gdkx.h>
#include <math.h>

/* Neighbours may share a border or a handle. */
#define LEAST_COVER 16

static gboolean is_on_screen(GtkWidget *native)
{
    GdkSurface *surface = gtk_native_get_surface(GTK_NATIVE(native));
    return GDK_IS_X11_SURFACE(surface) && !gdk_surface_is_destroyed(surface) &&
           !(GDK_IS_TOPLEVEL(surface) &&
             (gdk_toplevel_get_state(GDK_TOPLEVEL(surface)) & GDK_TOPLEVEL_STATE_MINIMIZED));
}

static void collect(GtkWidget *widget, GPtrArray *natives)
{
    if (!gtk_widget_get_mapped(widget)) {
        return;
    }
    if (GTK_IS_NATIVE(widget)) {
        if (!is_on_screen(widget)) {
            return;
        }
        g_ptr_array_add(natives, g_object_ref(widget));
    }
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child;
         child = gtk_widget_get_next_sibling(child)) {
        collect(child, natives);
    }
}

void pw_natives_list(GPtrArray *natives)
{
    GListModel *windows = gtk_window_get_toplevels();
    for (guint i = 0; i < g_list_model_get_n_items(windows); i++) {
        g_autoptr(GtkWidget) window = g_list_model_get_item(windows, i);
        collect(window, natives);
    }
}

guint32 pw_native_xid(GtkWidget *native)
{
    return (guint32)gdk_x11_surface_get_xid(gtk_native_get_surface(GTK_NATIVE(native)));
}

/* GTK 4 does not know where its windows are, so the server is asked. */
PwBox pw_native_box(PwTree *tree, GtkWidget *native)
{
    PwPlace *place = g_hash_table_lookup(tree->places, native);
    if (!place) {
        GdkSurface *surface = gtk_native_get_surface(GTK_NATIVE(native));
        GdkDisplay *display = gdk_surface_get_display(surface);
        Display *server = gdk_x11_display_get_xdisplay(display);
        Window child = None;
        place = g_new0(PwPlace, 1);
        gdk_x11_display_error_trap_push(display);
        XTranslateCoordinates(server, pw_native_xid(native), DefaultRootWindow(server), 0, 0, &place->box.x,
                              &place->box.y, &child);
        gdk_x11_display_error_trap_pop_ignored(display);
        place->box.width = gdk_surface_get_width(surface);
        place->box.height = gdk_surface_get_height(surface);
        g_hash_table_insert(tree->places, native, place);
    }
    return pw_box_from_rectangle(place->box);
}

/* A shadow, and a border that the window draws itself, lie between the two origins. */
PwPoint pw_native_origin(PwTree *tree, GtkWidget *native)
{
    PwBox box = pw_native_box(tree, native);
    PwPoint inset = {0, 0};
    gtk_native_get_surface_transform(GTK_NATIVE(native), &inset.x, &inset.y);
    return (PwPoint){box.x + inset.x, box.y + inset.y};
}

static PwBox on_screen(PwTree *tree, GtkWidget *widget)
{
    GtkWidget *native = GTK_WIDGET(gtk_widget_get_native(widget));
    graphene_rect_t bounds;
    if (!gtk_widget_compute_bounds(widget, native, &bounds)) {
        return (PwBox){0};
    }
    PwPoint origin = pw_native_origin(tree, native);
    return (PwBox){origin.x + bounds.origin.x, origin.y + bounds.origin.y, bounds.size.width,
                   bounds.size.height};
}

static GdkRectangle within(GdkRectangle allowed, PwBox box)
{
    box = pw_box_intersect(box, pw_box_from_rectangle(allowed));
    return (GdkRectangle){(int)lround(box.x), (int)lround(box.y), (int)lround(box.width),
                          (int)lround(box.height)};
}

GdkRectangle pw_tree_locate(PwTree *tree, GtkWidget *widget, GdkRectangle allowed, PwNode *node)
{
    if (GTK_IS_NATIVE(widget)) {
        allowed = within(PW_EVERYWHERE, pw_native_box(tree, widget));
    }
    /* A popover's own box takes in its arrow and its shadow. */
    GtkWidget *contents = GTK_IS_POPOVER(widget) ? gtk_widget_get_first_child(widget) : NULL;
    node->widget.box = on_screen(tree, pw_widget_is_styled(contents, "contents") ? contents : widget);
    node->widget.clip = pw_box_from_rectangle(allowed);
    gboolean clips = gtk_widget_get_overflow(widget) == GTK_OVERFLOW_HIDDEN || GTK_IS_SCROLLABLE(widget);
    return clips ? within(allowed, node->widget.box) : allowed;
}

/* What is left of `box` beside `cover`; all of it unless that is a rectangle. */
static PwBox beside(PwBox box, PwBox cover)
{
    PwBox shared = pw_box_intersect(box, cover);
    PwBox rest = box;
    if (shared.height >= box.height && (shared.x <= box.x || pw_box_right(shared) >= pw_box_right(box))) {
        rest.x = shared.x <= box.x ? pw_box_right(shared) : box.x;
        rest.width -= shared.width;
    } else if (shared.width >= box.width &&
               (shared.y <= box.y || pw_box_bottom(shared) >= pw_box_bottom(box))) {
        rest.y = shared.y <= box.y ? pw_box_bottom(shared) : box.y;
        rest.height -= shared.height;
    }
    return rest;
}

static gboolean takes_pointer(PwTree *tree, GtkWidget *widget, PwPoint point)
{
    GtkWidget *native = GTK_WIDGET(gtk_widget_get_native(widget));
    PwPoint origin = pw_native_origin(tree, native);
    GtkWidget *picked = gtk_widget_pick(native, point.x - origin.x, point.y - origin.y, GTK_PICK_DEFAULT);
    return pw_widget_holds(widget, picked);
}

GdkRectangle pw_widget_uncovered(PwTree *tree, GtkWidget *widget, GtkWidget *cover, GdkRectangle allowed)
{
    PwBox box = pw_box_intersect(on_screen(tree, widget), pw_box_from_rectangle(allowed));
    PwBox over = on_screen(tree, cover);
    PwBox shared = pw_box_intersect(box, over);
    if (MIN(shared.width, shared.height) < LEAST_COVER ||
        (pw_widget_role(widget) != PW_ROLE_PANEL && pw_widget_role(widget) != PW_ROLE_SCROLLPANE)) {
        return allowed;
    }
    PwRole role = pw_widget_role(cover);
    gboolean covers =
        (role == PW_ROLE_PANEL || role == PW_ROLE_OTHER) && takes_pointer(tree, cover, pw_box_centre(shared));
    return covers ? within(allowed, beside(box, over)) : allowed;
}

PwPlace pw_rows_place(PwTree *tree, GtkWidget *view)
{
    GtkWidget *native = GTK_WIDGET(gtk_widget_get_native(view));
    graphene_point_t corner = {0, 0};
    if (!gtk_widget_compute_point(view, native, &GRAPHENE_POINT_INIT(0, 0), &corner)) {
        return (PwPlace){0};
    }
    PwPoint origin = pw_native_origin(tree, native);
    GdkRectangle whole = {(int)lround(origin.x + corner.x), (int)lround(origin.y + corner.y),
                          gtk_widget_get_width(view), gtk_widget_get_height(view)};
    PwPlace place = {whole, whole};
    if (GTK_IS_TREE_VIEW(view)) {
        int x = 0;
        int headers = 0;
        gtk_tree_view_convert_bin_window_to_widget_coords(GTK_TREE_VIEW(view), 0, 0, &x, &headers);
        place.box.x += x;
        place.box.y = place.clip.y = whole.y + headers;
        place.clip.height -= headers;
    }
    return place;
}
