/* Mending what GTK 4 says through AT-SPI. Its places count from the content of their window, and in a popover
 * from nowhere in particular. It lists the parts of its controls, and has no role for a popover or for an
 * item that opens one. */
#include "ripper/atspi_walk.h"

#include <math.h>
#include <string.h>

/* A window may leave its own frame out of its size, and a menu its margin. */
#define MAX_FRAME 32
#define MAX_MARGIN 8
/* The size of a hidden page is whatever was in memory. */
#define MAX_SIZE 1e7

static guint n_children(const PwAtspiNode *node)
{
    return node->children ? node->children->len : 0;
}

static PwAtspiObject object_of(const PwAtspiNode *node)
{
    return ((const PwAtspiVisit *)node)->object;
}

static gboolean holds(const PwAtspiNode *node, const char *path)
{
    gboolean found = g_strcmp0(object_of(node).path, path) == 0;
    for (guint i = 0; !found && i < n_children(node); i++) {
        found = holds(node->children->pdata[i], path);
    }
    return found;
}

static void on_picked(sd_bus_message *reply, gpointer data)
{
    PwAtspiNode *node = data;
    PwAtspiObject picked = {0};
    if (pw_atspi_read_object(reply, &picked) && !holds(node, picked.path) &&
        strcmp(picked.path, object_of(node->parent).path) != 0) {
        node->kept = FALSE;
    }
}

/* GTK 4.8 names a popover's only child after its class. */
static gboolean has_popover_content(const PwAtspiNode *node)
{
    const PwAtspiNode *first = n_children(node) > 0 ? node->children->pdata[0] : NULL;
    return first && g_strcmp0(first->name, "GtkPopoverContent") == 0;
}

static gboolean shares_place(const PwAtspiNode *node, PwPoint point)
{
    for (guint i = 0; i < n_children(node->parent); i++) {
        const PwAtspiNode *other = node->parent->children->pdata[i];
        if (other != node && pw_box_holds(other->box, point)) {
            return TRUE;
        }
    }
    return FALSE;
}

/* GTK 4.8 lists hidden pages and rows where they last were, so it is asked what is there now. A popover is
 * not where it says either, and is never found that way. */
PwAtspiAnswer pw_atspi_drop_hidden(PwAtspi *atspi, PwAtspiWalk *walk, PwDeadline deadline)
{
    for (guint i = 0; i < walk->visits->len; i++) {
        PwAtspiNode *node = walk->visits->pdata[i];
        if (!node->is_gtk4 || !node->kept || pw_atspi_node_is(node, ATSPI_STATE_SHOWING) ||
            has_popover_content(node)) {
            continue;
        }
        PwBox box = pw_box_intersect(node->box, node->parent->box);
        PwPoint middle = pw_box_centre(box);
        if (!pw_box_is_empty(box) && shares_place(node, middle)) {
            pw_atspi_call(object_of(node->parent), ATSPI_DBUS_INTERFACE_COMPONENT, "GetAccessibleAtPoint",
                          on_picked, node, "iiu", (int)middle.x, (int)middle.y, ATSPI_COORD_TYPE_WINDOW);
        }
    }
    return pw_atspi_await(atspi, deadline);
}

/* Takes the oldest of the windows that are nearest to the size of `box`. A popover's fits one way exactly. */
static gboolean take_window(GArray *windows, PwBox box, gboolean managed, PwTopLevel *taken)
{
    guint best = windows->len;
    double least = INFINITY;
    for (guint i = 0; i < windows->len; i++) {
        const PwTopLevel *window = &g_array_index(windows, PwTopLevel, i);
        PwPoint more = {window->layer.box.width - box.width, window->layer.box.height - box.height};
        gboolean fits = window->managed == managed && MIN(more.x, more.y) >= 0 &&
                        MAX(more.x, more.y) <= (managed ? MAX_FRAME : MAX_MARGIN) &&
                        (managed || MIN(more.x, more.y) == 0);
        if (fits &&
            (more.x + more.y < least || (more.x + more.y == least && window->layer.xid < taken->layer.xid))) {
            best = i;
            least = more.x + more.y;
            *taken = *window;
        }
    }
    if (best < windows->len) {
        g_array_remove_index(windows, best);
    }
    return least != INFINITY;
}

/* What puts `box` in the middle of `window`. */
static PwPoint shift_into(PwBox box, PwBox window)
{
    return (PwPoint){floor(pw_box_centre(window).x - pw_box_centre(box).x),
                     floor(pw_box_centre(window).y - pw_box_centre(box).y)};
}

/* Moves `node` and what is in it to the screen. A popover is known by having the size of an X window. */
static void move(PwAtspiNode *node, PwPoint shift, GArray *windows)
{
    PwTopLevel window = {0};
    PwRole role = pw_atspi_role(node);
    if (!node->has_box) {
        node->box = node->parent->box;
    } else if (n_children(node) > 0 && node->parent->parent &&
               (role == PW_ROLE_PANEL || node->role == ATSPI_ROLE_MENU) &&
               take_window(windows, node->box, FALSE, &window)) {
        shift = shift_into(node->box, window.layer.box);
        node->box = window.layer.box;
        node->role = ATSPI_ROLE_POPUP_MENU;
        node->kept &= !window.tooltip;
    } else {
        node->box.x += shift.x;
        node->box.y += shift.y;
    }
    node->kept &= !pw_box_is_empty(node->box) && MAX(node->box.width, node->box.height) < MAX_SIZE;
    for (guint i = 0; node->kept && i < n_children(node); i++) {
        move(node->children->pdata[i], shift, windows);
    }
}

static const char *first_text(const PwAtspiNode *node)
{
    const char *text = node->role == ATSPI_ROLE_LABEL && node->name && *node->name ? node->name : NULL;
    for (guint i = 0; !text && i < n_children(node); i++) {
        const PwAtspiNode *child = node->children->pdata[i];
        text = child->kept && child->role != ATSPI_ROLE_POPUP_MENU ? first_text(child) : NULL;
    }
    return text;
}

/* Older versions name a widget after its class if it has no other name. */
static gboolean is_class_name(const char *name)
{
    return name && (g_str_has_prefix(name, "Gtk") || g_str_has_prefix(name, "Adw")) &&
           g_ascii_isupper(name[3]) && !strchr(name, ' ');
}

static gboolean is_popover(const PwAtspiNode *node)
{
    return node->role == ATSPI_ROLE_POPUP_MENU;
}

static gboolean is_item(const PwAtspiNode *node)
{
    PwRole role = pw_atspi_role(node);
    return role != PW_ROLE_PANEL && role != PW_ROLE_OTHER && role != PW_ROLE_SCROLLPANE;
}

static void collect(const PwAtspiNode *node, gboolean (*wanted)(const PwAtspiNode *node), GPtrArray *found)
{
    for (guint i = 0; i < n_children(node); i++) {
        PwAtspiNode *child = node->children->pdata[i];
        if (child->kept && wanted(child)) {
            g_ptr_array_add(found, child);
        } else if (child->kept) {
            collect(child, wanted, found);
        }
    }
}

/* Makes the outermost descendants of `source` that are `wanted` the children of `node`. */
static void adopt(PwAtspiNode *node, const PwAtspiNode *source, gboolean (*wanted)(const PwAtspiNode *node))
{
    GPtrArray *found = g_ptr_array_new();
    collect(source, wanted, found);
    for (guint i = 0; i < found->len; i++) {
        ((PwAtspiNode *)found->pdata[i])->parent = node;
    }
    g_clear_pointer(&node->children, g_ptr_array_unref);
    node->children = found;
}

/* Leaves a control with its caption, and with no children but what it has opened. */
static void fold(PwAtspiNode *node, PwRole role)
{
    const char *text = first_text(node);
    if (role == PW_ROLE_COMBOBOX) {
        node->text = text;
    } else if (text) {
        node->name = text;
    }
    adopt(node, node, is_popover);
    gboolean is_open = n_children(node) > 0;
    if (role == PW_ROLE_MENUITEM && (is_open || node->parent->role == ATSPI_ROLE_MENU_BAR ||
                                     pw_atspi_node_is(node, ATSPI_STATE_EXPANDABLE))) {
        node->role = ATSPI_ROLE_MENU;
        adopt(node, is_open ? node->children->pdata[0] : node, is_item);
    }
}

static void note_chooser(PwAtspiNode *node)
{
    if (is_class_name(node->name) && g_str_has_suffix(node->name, "ChooserWidget")) {
        while (node->parent->parent) {
            node = node->parent;
        }
        node->role = node->role == ATSPI_ROLE_FRAME ? node->role : ATSPI_ROLE_FILE_CHOOSER;
    }
}

static void reshape(PwAtspiNode *node)
{
    PwRole role = pw_atspi_role(node);
    note_chooser(node);
    /* A scroll bar tells no range, but shows only if it has one. */
    if (role == PW_ROLE_SCROLLBAR && !node->has_number) {
        node->maximum = 1;
        node->has_number = TRUE;
    }
    node->name = role != PW_ROLE_LABEL && is_class_name(node->name) ? NULL : node->name;
    if (node->role == ATSPI_ROLE_POPUP_MENU) {
        adopt(node, node, is_item);
    } else if (pw_role_is_control(role) && role != PW_ROLE_LISTITEM && role != PW_ROLE_ENTRY) {
        fold(node, role);
    }
    for (guint i = 0; i < n_children(node); i++) {
        reshape(node->children->pdata[i]);
    }
}

void pw_atspi_mend_gtk4(PwAtspiNode *root, const GArray *windows, const PwState *state)
{
    g_autoptr(GArray) left = g_array_copy((GArray *)windows);
    for (guint i = 0; i < n_children(root); i++) {
        PwAtspiNode *node = root->children->pdata[i];
        PwTopLevel window = {0};
        node->kept = node->kept && take_window(left, node->box, TRUE, &window) &&
                     !pw_atspi_is_reported(state, window.layer.xid);
        if (node->kept) {
            move(node, shift_into(node->box, window.layer.box), left);
            reshape(node);
        }
    }
}
