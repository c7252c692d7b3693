/* The walk over a program's accessible objects. Each reply leads to the next calls, so all of a level of the
 * tree is in flight at once. An object's state is asked for first, and nothing more of one that is hidden. */
#include "ripper/atspi_bus.h"
#include "ripper/atspi_node.h"

#include "base/digest.h"

#include <string.h>

#define PROPERTIES "org.freedesktop.DBus.Properties"

/* Bounds on what is asked of a table: no row is lower than this, and a header no higher than these probes. */
#define MIN_ROW_HEIGHT 14
#define ROW_PROBES 4
#define MAX_COLUMNS 32

typedef struct {
    PwState *state;
    const GArray *windows;
    gboolean has_popups;
    GPtrArray *visits;
    GHashTable *seen; /* the nodes by handle, against trees with cycles */
    GStringChunk *strings;
} Walk;

typedef struct {
    PwAtspiNode node; /* first, so that a node is its visit */
    Walk *walk;
    PwAtspiObject object;
    int first_row; /* of a table: the lowest found in view */
} Visit;

static void on_state(sd_bus_message *reply, gpointer data);

static void free_visit(gpointer data)
{
    Visit *visit = data;
    g_clear_pointer(&visit->node.children, g_ptr_array_unref);
    g_free(visit);
}

static guint64 handle_of(PwAtspiObject object, const char *path)
{
    guint64 program = pw_digest_number(PW_DIGEST_START, GPOINTER_TO_SIZE(object.connection));
    return pw_digest_text(pw_digest_text(program, object.name ? object.name : ""), path);
}

/* A new last child of `parent`, which is to get its path later. */
static Visit *add_visit(Walk *walk, Visit *parent)
{
    Visit *visit = g_new0(Visit, 1);
    visit->walk = walk;
    g_ptr_array_add(walk->visits, visit);
    if (parent) {
        visit->object = parent->object;
        visit->node.parent = &parent->node;
        parent->node.children = parent->node.children ? parent->node.children : g_ptr_array_new();
        g_ptr_array_add(parent->node.children, visit);
    }
    return visit;
}

static void ask(Visit *visit, const char *member, PwAtspiReply reply)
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

static void begin(Visit *visit, const char *path)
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

static const char *read_string(sd_bus_message *reply, Visit *visit, const char *type)
{
    const char *text = NULL;
    int read =
        *type == 'v' ? sd_bus_message_read(reply, "v", "s", &text) : sd_bus_message_read(reply, "s", &text);
    return read > 0 ? g_string_chunk_insert(visit->walk->strings, text) : NULL;
}

static void on_children(sd_bus_message *reply, gpointer data)
{
    Visit *visit = data;
    const char *name = NULL;
    const char *path = NULL;
    sd_bus_message_enter_container(reply, 'a', "(so)");
    for (int i = 0; i < PW_ATSPI_MAX_CHILDREN && visit->walk->visits->len < PW_ATSPI_MAX_NODES &&
                    sd_bus_message_read(reply, "(so)", &name, &path) > 0;
         i++) {
        begin(add_visit(visit->walk, visit), path);
    }
}

/* Reads a reference to another object of the same program into `object`, whose path the reply then owns. */
static gboolean read_object(sd_bus_message *reply, PwAtspiObject *object)
{
    const char *name = NULL;
    return sd_bus_message_read(reply, "(so)", &name, &object->path) > 0 &&
           strcmp(object->path, ATSPI_DBUS_PATH_NULL) != 0;
}

static void on_object(sd_bus_message *reply, gpointer visit)
{
    PwAtspiObject object = {0};
    if (read_object(reply, &object)) {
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

static void get(Visit *visit, const char *interface, const char *property, PwAtspiReply reply, gpointer data)
{
    pw_atspi_call(visit->object, PROPERTIES, "Get", reply, data, "ss", interface, property);
}

static void on_relations(sd_bus_message *reply, gpointer data)
{
    Visit *visit = data;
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
    Visit *visit = data;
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
    PwAtspiObject choice = ((Visit *)data)->object;
    if (read_object(reply, &choice)) {
        pw_atspi_call(choice, PROPERTIES, "Get", on_choice_name, data, "ss", ATSPI_DBUS_INTERFACE_ACCESSIBLE,
                      "Name");
    }
}

/* Asking an object for an interface that it lacks makes GTK's bridge log a critical, so its list comes first.
 */
static void on_interfaces(sd_bus_message *reply, gpointer data)
{
    Visit *visit = data;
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

static void on_first_row(sd_bus_message *reply, gpointer data)
{
    Visit *table = data;
    int row = -1;
    if (sd_bus_message_read(reply, "i", &row) > 0 && row >= 0) {
        table->first_row = MIN(table->first_row, row);
    }
}

static void on_cell_index(sd_bus_message *reply, gpointer data)
{
    Visit *table = data;
    int index = -1;
    if (sd_bus_message_read(reply, "i", &index) > 0 && index >= 0) {
        pw_atspi_call(table->object, ATSPI_DBUS_INTERFACE_TABLE, "GetRowAtIndex", on_first_row, table, "i",
                      index);
    }
}

static void on_cell_at_point(sd_bus_message *reply, gpointer data)
{
    PwAtspiObject cell = ((Visit *)data)->object;
    if (read_object(reply, &cell)) {
        pw_atspi_call(cell, ATSPI_DBUS_INTERFACE_ACCESSIBLE, "GetIndexInParent", on_cell_index, data, NULL);
    }
}

static void find_first_row(Visit *table)
{
    PwBox box = table->node.box;
    table->first_row = G_MAXINT;
    for (int i = 0; table->node.rows > 0 && i < ROW_PROBES; i++) {
        pw_atspi_call(table->object, ATSPI_DBUS_INTERFACE_COMPONENT, "GetAccessibleAtPoint", on_cell_at_point,
                      table, "iiu", (int)box.x + 4, (int)box.y + 2 + i * MIN_ROW_HEIGHT,
                      ATSPI_COORD_TYPE_SCREEN);
    }
}

static void visit_rows(Visit *table)
{
    int columns = CLAMP(table->node.columns, 0, MAX_COLUMNS);
    if (columns == 0) {
        ask(table, "GetChildren", on_children);
    }
    for (int column = 0; column < columns; column++) {
        pw_atspi_call(table->object, ATSPI_DBUS_INTERFACE_TABLE, "GetColumnHeader", on_object,
                      add_visit(table->walk, table), "i", column);
    }
    int first = table->first_row == G_MAXINT ? 0 : MAX(table->first_row - 1, 0);
    int count = (int)MIN(table->node.rows - first, table->node.box.height / MIN_ROW_HEIGHT + 2);
    for (int i = 0; i < count * columns && i < PW_ATSPI_MAX_CHILDREN; i++) {
        Visit *cell = add_visit(table->walk, table);
        cell->node.row = first + i / columns;
        cell->node.column = i % columns;
        pw_atspi_call(table->object, ATSPI_DBUS_INTERFACE_TABLE, "GetAccessibleAt", on_object, cell, "ii",
                      cell->node.row, cell->node.column);
    }
}

static gboolean is_reported(const Visit *visit)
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

static gboolean has_children_in_view(const Visit *visit, PwRole role)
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
static gboolean is_in_closed_menu(const Visit *visit)
{
    const PwAtspiNode *node = &visit->node;
    return node->parent->role == ATSPI_ROLE_MENU && !pw_atspi_node_is(node, ATSPI_STATE_SHOWING) &&
           !pw_atspi_window_at(visit->walk->windows, node->box, FALSE);
}

/* The last of the three replies that decide what else is asked. */
static void on_extents(sd_bus_message *reply, gpointer data)
{
    Visit *visit = data;
    PwAtspiNode *node = data;
    int box[4] = {0};
    if (sd_bus_message_read(reply, "(iiii)", &box[0], &box[1], &box[2], &box[3]) > 0 && box[0] != G_MININT) {
        node->box = (PwBox){box[0], box[1], MAX(box[2], 0), MAX(box[3], 0)};
    }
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
    node->kept = TRUE;
    get(visit, ATSPI_DBUS_INTERFACE_ACCESSIBLE, "Name", on_name, visit);
    if (role != PW_ROLE_LABEL && role != PW_ROLE_CELL && role != PW_ROLE_PANEL && role != PW_ROLE_SEPARATOR) {
        get(visit, ATSPI_DBUS_INTERFACE_ACCESSIBLE, "Description", on_description, visit);
        get(visit, ATSPI_DBUS_INTERFACE_ACCESSIBLE, "AccessibleId", on_id, visit);
        ask(visit, "GetRelationSet", on_relations);
        ask(visit, "GetInterfaces", on_interfaces);
    }
    if (has_children_in_view(visit, role)) {
        ask(visit, "GetChildren", on_children);
    }
}

static void on_role(sd_bus_message *reply, gpointer data)
{
    Visit *visit = data;
    guint32 role = 0;
    sd_bus_message_read(reply, "u", &role);
    visit->node.role = MIN(role, G_MAXUINT8);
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
    Visit *visit = data;
    const guint32 *words = NULL;
    size_t size = 0;
    if (sd_bus_message_read_array(reply, 'u', (const void **)&words, &size) < 0 || size < 2 * sizeof *words) {
        return;
    }
    visit->node.states = words[0] | (guint64)words[1] << 32;
    if (pw_atspi_node_is(&visit->node, ATSPI_STATE_SHOWING) ||
        (pw_atspi_node_is(&visit->node, ATSPI_STATE_VISIBLE) && may_be_out_of_view(&visit->node))) {
        ask(visit, "GetRole", on_role);
        pw_atspi_call(visit->object, ATSPI_DBUS_INTERFACE_COMPONENT, "GetExtents", on_extents, visit, "u",
                      ATSPI_COORD_TYPE_SCREEN);
    }
}

/* Does `stage` for each of the first `count` visits that is a table, and awaits the replies. */
static PwAtspiAnswer visit_tables(PwAtspi *atspi, Walk *walk, guint count, void (*stage)(Visit *),
                                  PwDeadline deadline)
{
    for (guint i = 0; i < count; i++) {
        Visit *visit = walk->visits->pdata[i];
        if (visit->node.kept && pw_atspi_role(&visit->node) == PW_ROLE_TABLE &&
            !pw_box_is_empty(visit->node.box)) {
            stage(visit);
        }
    }
    return pw_atspi_await(atspi, deadline);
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
    Walk walk = {.state = state, .windows = windows, .visits = visits, .seen = seen, .strings = strings};
    for (guint i = 0; i < windows->len; i++) {
        walk.has_popups |= !g_array_index(windows, PwTopLevel, i).managed;
    }
    PwAtspiAnswer answer = pw_atspi_list_programs(atspi, pids, deadline, roots);
    for (guint i = 0; answer == PW_ATSPI_DONE && i < roots->len; i++) {
        Visit *root = add_visit(&walk, NULL);
        root->object = g_array_index(roots, PwAtspiObject, i);
        ask(root, "GetChildren", on_children);
    }
    answer = answer == PW_ATSPI_DONE ? pw_atspi_await(atspi, deadline) : answer;
    guint count = visits->len;
    answer = answer == PW_ATSPI_DONE ? visit_tables(atspi, &walk, count, find_first_row, deadline) : answer;
    answer = answer == PW_ATSPI_DONE ? visit_tables(atspi, &walk, count, visit_rows, deadline) : answer;
    for (guint i = 0; answer == PW_ATSPI_DONE && i < roots->len; i++) {
        pw_atspi_add_widgets(state, visits->pdata[i], windows);
    }
    return answer == PW_ATSPI_DONE && g_ptr_array_find_with_equal_func(visits, NULL, is_loading, NULL)
               ? PW_ATSPI_LOADING
               : answer;
}
