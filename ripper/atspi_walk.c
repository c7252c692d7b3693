/* The walk over a program's accessible objects. Each reply leads to the next calls, so all of a level of the
 * tree is in flight at once. An object's state is asked for first, and nothing more of one that is hidden. */
#include "ripper/atspi_walk.h"

#include "base/digest.h"

#include <string.h>

#define PROPERTIES "org.freedesktop.DBus.Properties"

static void on_state(sd_bus_message *reply, gpointer data);

static void free_visit(gpointer data)
{
    PwAtspiVisit *visit = data;
    g_clear_pointer(&visit->node.children, g_ptr_array_unref);
    g_free(visit);
}

static guint64 handle_of(PwAtspiObject object, const char *path)
{
    guint64 program = pw_digest_number(PW_DIGEST_START, GPOINTER_TO_SIZE(object.connection));
    return pw_digest_text(pw_digest_text(program, object.name ? object.name : ""), path);
}

PwAtspiVisit *pw_atspi_add_visit(PwAtspiWalk *walk, PwAtspiVisit *parent)
{
    PwAtspiVisit *visit = g_new0(PwAtspiVisit, 1);
    visit->walk = walk;
    g_ptr_array_add(walk->visits, visit);
    if (parent) {
        visit->object = parent->object;
        visit->node.parent = &parent->node;
        visit->node.is_gtk4 = parent->node.is_gtk4;
        parent->node.children = parent->node.children ? parent->node.children : g_ptr_array_new();
        g_ptr_array_add(parent->node.children, visit);
    }
    return visit;
}

static void ask(PwAtspiVisit *visit, const char *member, PwAtspiReply reply)
{
    pw_atspi_call(visit->object, ATSPI_DBUS_INTERFACE_ACCESSIBLE, member, reply, visit, NULL);
}

static gboolean is_below(const PwAtspiNode *node, const PwAtspiNode *ancestor)
{
    while (node && node != ancestor) {
        node = node->parent;
    }
    return node != NULL;
}

static void begin(PwAtspiVisit *visit, const char *path)
{
    PwAtspiNode *node = &visit->node;
    visit->object.path = g_string_chunk_insert(visit->walk->strings, path);
    node->handle = handle_of(visit->object, path);
    PwAtspiNode *earlier = g_hash_table_lookup(visit->walk->seen, &node->handle);
    if (!earlier && strcmp(path, ATSPI_DBUS_PATH_NULL) != 0) {
        g_hash_table_insert(visit->walk->seen, &node->handle, node);
        ask(visit, "GetState", on_state);
    } else if (earlier && earlier->parent->role == ATSPI_ROLE_WINDOW && earlier->role == ATSPI_ROLE_MENU &&
               node->parent->role == ATSPI_ROLE_COMBO_BOX && !is_below(node, earlier)) {
        /* GTK lists the menu of a combo box twice, and first as a window of its own. */
        earlier->parent->kept = FALSE;
        earlier->parent = node->parent;
        g_ptr_array_add(node->parent->children, earlier);
    }
}

static const char *read_string(sd_bus_message *reply, PwAtspiVisit *visit, const char *type)
{
    const char *text = NULL;
    int read =
        *type == 'v' ? sd_bus_message_read(reply, "v", "s", &text) : sd_bus_message_read(reply, "s", &text);
    return read > 0 ? g_string_chunk_insert(visit->walk->strings, text) : NULL;
}

void pw_atspi_on_children(sd_bus_message *reply, gpointer data)
{
    PwAtspiVisit *visit = data;
    const char *name = NULL;
    const char *path = NULL;
    sd_bus_message_enter_container(reply, 'a', "(so)");
    for (int i = 0; i < PW_ATSPI_MAX_CHILDREN && visit->walk->visits->len < PW_ATSPI_MAX_NODES &&
                    sd_bus_message_read(reply, "(so)", &name, &path) > 0;
         i++) {
        begin(pw_atspi_add_visit(visit->walk, visit), path);
    }
}

gboolean pw_atspi_read_object(sd_bus_message *reply, PwAtspiObject *object)
{
    const char *name = NULL;
    return sd_bus_message_read(reply, "(so)", &name, &object->path) > 0 &&
           strcmp(object->path, ATSPI_DBUS_PATH_NULL) != 0;
}

void pw_atspi_on_object(sd_bus_message *reply, gpointer visit)
{
    PwAtspiObject object = {0};
    if (pw_atspi_read_object(reply, &object)) {
        begin(visit, object.path);
    }
}

static void on_name(sd_bus_message *reply, gpointer visit)
{
    ((PwAtspiNode *)visit)->name = read_string(reply, visit, "v");
}

static void on_description(sd_bus_message *reply, gpointer visit)
{
    ((PwAtspiNode *)visit)->description = read_string(reply, visit, "v");
}

static void on_id(sd_bus_message *reply, gpointer visit)
{
    ((PwAtspiNode *)visit)->id = read_string(reply, visit, "v");
}

static void on_text(sd_bus_message *reply, gpointer visit)
{
    ((PwAtspiNode *)visit)->text = read_string(reply, visit, "s");
}

static void on_keys(sd_bus_message *reply, gpointer visit)
{
    ((PwAtspiNode *)visit)->keys = read_string(reply, visit, "s");
}

static void on_double(sd_bus_message *reply, gpointer number)
{
    sd_bus_message_read(reply, "v", "d", number);
}

static void on_int(sd_bus_message *reply, gpointer number)
{
    sd_bus_message_read(reply, "v", "i", number);
}

static void on_number(sd_bus_message *reply, gpointer data)
{
    PwAtspiNode *node = data;
    node->has_number = sd_bus_message_read(reply, "v", "d", &node->number) > 0;
}

static void get(PwAtspiVisit *visit, const char *interface, const char *property, PwAtspiReply reply,
                gpointer data)
{
    pw_atspi_call(visit->object, PROPERTIES, "Get", reply, data, "ss", interface, property);
}

static void on_relations(sd_bus_message *reply, gpointer data)
{
    PwAtspiVisit *visit = data;
    sd_bus_message_enter_container(reply, 'a', "(ua(so))");
    while (sd_bus_message_enter_container(reply, 'r', "ua(so)") > 0) {
        guint32 type = 0;
        const char *name = NULL;
        const char *path = NULL;
        sd_bus_message_read(reply, "u", &type);
        sd_bus_message_enter_container(reply, 'a', "(so)");
        while (sd_bus_message_read(reply, "(so)", &name, &path) > 0) {
            visit->node.label =
                type == ATSPI_RELATION_LABELLED_BY ? handle_of(visit->object, path) : visit->node.label;
        }
        sd_bus_message_exit_container(reply);
        if (sd_bus_message_exit_container(reply) < 0) {
            return;
        }
    }
}

static void on_length(sd_bus_message *reply, gpointer data)
{
    PwAtspiVisit *visit = data;
    int length = 0;
    if (sd_bus_message_read(reply, "v", "i", &length) > 0 && length > 0) {
        pw_atspi_call(visit->object, ATSPI_DBUS_INTERFACE_TEXT, "GetText", on_text, visit, "ii", 0,
                      MIN(length, PW_STATE_MAX_TEXT));
    }
}

static void on_choice_name(sd_bus_message *reply, gpointer visit)
{
    ((PwAtspiNode *)visit)->text = read_string(reply, visit, "v");
}

static void on_choice(sd_bus_message *reply, gpointer data)
{
    PwAtspiObject choice = ((PwAtspiVisit *)data)->object;
    if (pw_atspi_read_object(reply, &choice)) {
        pw_atspi_call(choice, PROPERTIES, "Get", on_choice_name, data, "ss", ATSPI_DBUS_INTERFACE_ACCESSIBLE,
                      "Name");
    }
}

/* Asking an object for an interface that it lacks makes GTK's bridge log a critical, so its list comes first.
 */
static void on_interfaces(sd_bus_message *reply, gpointer data)
{
    PwAtspiVisit *visit = data;
    PwRole role = pw_atspi_role(&visit->node);
    const char *interface = NULL;
    sd_bus_message_enter_container(reply, 'a', "s");
    while (sd_bus_message_read(reply, "s", &interface) > 0) {
        if (strcmp(interface, ATSPI_DBUS_INTERFACE_TEXT) == 0 && role == PW_ROLE_ENTRY) {
            get(visit, interface, "CharacterCount", on_length, visit);
        } else if (strcmp(interface, ATSPI_DBUS_INTERFACE_VALUE) == 0) {
            get(visit, interface, "CurrentValue", on_number, visit);
            get(visit, interface, "MinimumValue", on_double, &visit->node.minimum);
            get(visit, interface, "MaximumValue", on_double, &visit->node.maximum);
        } else if (strcmp(interface, ATSPI_DBUS_INTERFACE_ACTION) == 0 && role != PW_ROLE_ENTRY) {
            pw_atspi_call(visit->object, interface, "GetKeyBinding", on_keys, visit, "i", 0);
        } else if (strcmp(interface, ATSPI_DBUS_INTERFACE_SELECTION) == 0 && role == PW_ROLE_COMBOBOX) {
            pw_atspi_call(visit->object, interface, "GetSelectedChild", on_choice, visit, "i", 0);
        } else if (strcmp(interface, ATSPI_DBUS_INTERFACE_TABLE) == 0) {
            get(visit, interface, "NRows", on_int, &visit->node.rows);
            get(visit, interface, "NColumns", on_int, &visit->node.columns);
        }
    }
}

static gboolean is_reported(const PwAtspiVisit *visit)
{
    const PwAtspiNode *node = &visit->node;
    const PwTopLevel *window =
        pw_atspi_window_at(visit->walk->windows, node->box, node->role != ATSPI_ROLE_WINDOW);
    return window && pw_atspi_is_reported(visit->walk->state, window->layer.xid);
}

static gboolean is_in_page(const PwAtspiNode *node)
{
    while (node && node->role != ATSPI_ROLE_DOCUMENT_WEB) {
        node = node->parent;
    }
    return node != NULL;
}

static gboolean has_children_in_view(const PwAtspiVisit *visit, PwRole role)
{
    switch (role) {
    case PW_ROLE_TABLE:
        return FALSE;
    case PW_ROLE_MENU:
        return visit->walk->has_popups;
    case PW_ROLE_TAB:
        return pw_atspi_node_is(&visit->node, ATSPI_STATE_SELECTED);
    case PW_ROLE_LABEL:
        /* In HTML a label may hold the control that it stands for. */
        return visit->node.role == ATSPI_ROLE_LABEL && is_in_page(&visit->node);
    default:
        return role != PW_ROLE_ICON && role != PW_ROLE_SEPARATOR && role != PW_ROLE_BUTTON &&
               role != PW_ROLE_TOGGLEBUTTON && role != PW_ROLE_CHECKBOX && role != PW_ROLE_RADIO &&
               role != PW_ROLE_HEADER;
    }
}

/* GTK 2 never says that an item is showing, so its place must tell. */
static gboolean is_in_closed_menu(const PwAtspiVisit *visit)
{
    const PwAtspiNode *node = &visit->node;
    return node->parent->role == ATSPI_ROLE_MENU && !pw_atspi_node_is(node, ATSPI_STATE_SHOWING) &&
           !pw_atspi_window_at(visit->walk->windows, node->box, FALSE);
}

static void on_box(sd_bus_message *reply, gpointer data)
{
    PwAtspiNode *node = data;
    int box[4] = {0};
    if (sd_bus_message_read(reply, "(iiii)", &box[0], &box[1], &box[2], &box[3]) > 0 && box[0] != G_MININT) {
        node->box = (PwBox){box[0], box[1], MAX(box[2], 0), MAX(box[3], 0)};
        node->has_box = TRUE;
    }
}

static void keep(PwAtspiVisit *visit, PwRole role)
{
    visit->node.kept = TRUE;
    get(visit, ATSPI_DBUS_INTERFACE_ACCESSIBLE, "Name", on_name, visit);
    if (role != PW_ROLE_LABEL && role != PW_ROLE_CELL && role != PW_ROLE_PANEL && role != PW_ROLE_SEPARATOR) {
        get(visit, ATSPI_DBUS_INTERFACE_ACCESSIBLE, "Description", on_description, visit);
        get(visit, ATSPI_DBUS_INTERFACE_ACCESSIBLE, "AccessibleId", on_id, visit);
        ask(visit, "GetRelationSet", on_relations);
        ask(visit, "GetInterfaces", on_interfaces);
    }
}

/* The last of the three replies that decide what else is asked. */
static void on_extents(sd_bus_message *reply, gpointer data)
{
    PwAtspiVisit *visit = data;
    PwAtspiNode *node = data;
    on_box(reply, node);
    PwRole role = pw_atspi_role(node);
    /* GTK takes a viewport that is scrolled by more than its size for out of view itself. */
    if (node->role == ATSPI_ROLE_VIEWPORT && pw_box_is_empty(node->box)) {
        node->box = node->parent->box;
    }
    gboolean needs_place =
        role == PW_ROLE_POPUP || role == PW_ROLE_CELL || node->parent->role == ATSPI_ROLE_SCROLL_PANE;
    if ((!node->parent->parent && is_reported(visit)) || is_in_closed_menu(visit) ||
        (needs_place && pw_box_is_empty(node->box))) {
        return;
    }
    keep(visit, role);
    if (has_children_in_view(visit, role)) {
        ask(visit, "GetChildren", pw_atspi_on_children);
    }
}

static void on_role(sd_bus_message *reply, gpointer data)
{
    PwAtspiVisit *visit = data;
    guint32 role = 0;
    sd_bus_message_read(reply, "u", &role);
    visit->node.role = MIN(role, G_MAXUINT8);
}

/* What shows is decided when the whole tree is known. */
static void on_gtk4_role(sd_bus_message *reply, gpointer data)
{
    PwAtspiVisit *visit = data;
    on_role(reply, visit);
    if (!visit->node.has_box || !pw_box_is_empty(visit->node.box)) {
        keep(visit, pw_atspi_role(&visit->node));
        ask(visit, "GetChildren", pw_atspi_on_children);
    }
}

/* GTK 3 calls itself "gtk". */
static void on_toolkit(sd_bus_message *reply, gpointer root)
{
    ((PwAtspiNode *)root)->is_gtk4 = g_strcmp0(read_string(reply, root, "v"), "GTK") == 0;
}

/* Whether an object that is not showing may be only out of view: in a scrolled view, a row of tabs, or a
 * menu. */
static gboolean may_be_out_of_view(const PwAtspiNode *node)
{
    const PwAtspiNode *parent = node->parent;
    if (parent->role == ATSPI_ROLE_PAGE_TAB_LIST || parent->role == ATSPI_ROLE_SCROLL_PANE) {
        return TRUE;
    }
    if (parent->role == ATSPI_ROLE_MENU || pw_atspi_role(parent) == PW_ROLE_TABLE) {
        return parent->role == ATSPI_ROLE_MENU;
    }
    while (parent && parent->role != ATSPI_ROLE_VIEWPORT) {
        parent = parent->parent;
    }
    return parent != NULL;
}

static void on_state(sd_bus_message *reply, gpointer data)
{
    PwAtspiVisit *visit = data;
    const guint32 *words = NULL;
    size_t size = 0;
    if (sd_bus_message_read_array(reply, 'u', (const void **)&words, &size) < 0 || size < 2 * sizeof *words) {
        return;
    }
    visit->node.states = words[0] | (guint64)words[1] << 32;
    if (visit->node.is_gtk4) {
        pw_atspi_call(visit->object, ATSPI_DBUS_INTERFACE_COMPONENT, "GetExtents", on_box, visit, "u",
                      ATSPI_COORD_TYPE_WINDOW);
        ask(visit, "GetRole", on_gtk4_role);
    } else if (pw_atspi_node_is(&visit->node, ATSPI_STATE_SHOWING) ||
               (pw_atspi_node_is(&visit->node, ATSPI_STATE_VISIBLE) && may_be_out_of_view(&visit->node))) {
        ask(visit, "GetRole", on_role);
        pw_atspi_call(visit->object, ATSPI_DBUS_INTERFACE_COMPONENT, "GetExtents", on_extents, visit, "u",
                      ATSPI_COORD_TYPE_SCREEN);
    }
}

/* A browser engine builds a page's tree only once it is asked for, and in another process. */
static gboolean is_loading(gconstpointer visit, gconstpointer unused G_GNUC_UNUSED)
{
    const PwAtspiNode *node = visit;
    return node->kept && node->role == ATSPI_ROLE_DOCUMENT_WEB &&
           (!node->children || pw_atspi_node_is(node, ATSPI_STATE_BUSY));
}

PwAtspiAnswer pw_atspi_read(PwAtspi *atspi, PwState *state, const GArray *windows, const GArray *pids,
                            PwDeadline deadline)
{
    g_autoptr(GArray) roots = g_array_new(FALSE, FALSE, sizeof(PwAtspiObject));
    g_autoptr(GPtrArray) visits = g_ptr_array_new_with_free_func(free_visit);
    g_autoptr(GHashTable) seen = g_hash_table_new(g_int64_hash, g_int64_equal);
    g_autoptr(GStringChunk) strings = g_string_chunk_new(4096);
    PwAtspiWalk walk = {
        .state = state, .windows = windows, .visits = visits, .seen = seen, .strings = strings};
    for (guint i = 0; i < windows->len; i++) {
        walk.has_popups |= !g_array_index(windows, PwTopLevel, i).managed;
    }
    PwAtspiAnswer answer = pw_atspi_list_programs(atspi, pids, deadline, roots);
    for (guint i = 0; answer == PW_ATSPI_DONE && i < roots->len; i++) {
        PwAtspiVisit *root = pw_atspi_add_visit(&walk, NULL);
        root->object = g_array_index(roots, PwAtspiObject, i);
        get(root, ATSPI_DBUS_INTERFACE_APPLICATION, "ToolkitName", on_toolkit, root);
        ask(root, "GetChildren", pw_atspi_on_children);
    }
    answer = answer == PW_ATSPI_DONE ? pw_atspi_await(atspi, deadline) : answer;
    answer = answer == PW_ATSPI_DONE ? pw_atspi_drop_hidden(atspi, &walk, deadline) : answer;
    answer = answer == PW_ATSPI_DONE ? pw_atspi_read_tables(atspi, &walk, deadline) : answer;
    for (guint i = 0; answer == PW_ATSPI_DONE && i < roots->len; i++) {
        PwAtspiNode *root = visits->pdata[i];
        if (root->is_gtk4) {
            pw_atspi_mend_gtk4(root, windows, state);
        }
        pw_atspi_add_widgets(state, root, windows);
    }
    return answer == PW_ATSPI_DONE && g_ptr_array_find_with_equal_func(visits, NULL, is_loading, NULL)
               ? PW_ATSPI_LOADING
               : answer;
}
