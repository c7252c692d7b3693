/* Telling which widget drew a node. A widget's node is a part of its parent's, and so is known by its
 * address. */
#include "capture/probes/gtk4/nodes.h"

/* One of the widgets that a node belongs to. */
typedef struct Owner {
    int widget;
    GskRenderNode *node;
    struct Owner *next;
} Owner;

/* A paintable is the only way to a widget's node, which it wraps in a clip of the widget's size. */
GskRenderNode *pw_nodes_cached(GtkWidget *widget)
{
    graphene_rect_t bounds;
    if (!gtk_widget_compute_bounds(widget, widget, &bounds) || bounds.size.width <= 0 ||
        bounds.size.height <= 0) {
        return NULL;
    }
    g_autoptr(GdkPaintable) paintable = gtk_widget_paintable_new(widget);
    GtkSnapshot *snapshot = gtk_snapshot_new();
    gtk_snapshot_translate(snapshot, &bounds.origin);
    gdk_paintable_snapshot(paintable, snapshot, bounds.size.width, bounds.size.height);
    return gtk_snapshot_free_to_node(snapshot);
}

static void owner_free(gpointer data)
{
    for (Owner *owner = data; owner; owner = data) {
        data = owner->next;
        gsk_render_node_unref(owner->node);
        g_free(owner);
    }
}

static void add_owner(GHashTable *owners, GskRenderNode *node, int widget)
{
    Owner *owner = g_new(Owner, 1);
    *owner = (Owner){widget, gsk_render_node_ref(node), g_hash_table_lookup(owners, node)};
    g_hash_table_steal(owners, node);
    g_hash_table_insert(owners, node, owner);
}

/* Later versions copy a container where they use it, so it goes by its children. */
static void add_drawing(GHashTable *owners, GskRenderNode *node, int widget)
{
    switch (gsk_render_node_get_node_type(node)) {
    case GSK_TRANSFORM_NODE:
        add_drawing(owners, gsk_transform_node_get_child(node), widget);
        break;
    case GSK_CLIP_NODE:
        add_drawing(owners, gsk_clip_node_get_child(node), widget);
        break;
    case GSK_CONTAINER_NODE:
        for (guint i = 0; i < gsk_container_node_get_n_children(node); i++) {
            add_owner(owners, gsk_container_node_get_child(node, i), widget);
        }
        break;
    default:
        add_owner(owners, node, widget);
    }
}

GHashTable *pw_owners_new(const PwTree *tree)
{
    GHashTable *owners = g_hash_table_new_full(NULL, NULL, NULL, owner_free);
    GHashTableIter numbers;
    gpointer widget = NULL;
    gpointer number = NULL;
    for (g_hash_table_iter_init(&numbers, tree->numbers);
         g_hash_table_iter_next(&numbers, &widget, &number);) {
        g_autoptr(GskRenderNode) drawing = pw_nodes_cached(widget);
        if (drawing) {
            add_drawing(owners, drawing, GPOINTER_TO_INT(number) - 1);
        }
    }
    return owners;
}

/* One node may be all that a widget and its ancestors draw, and widgets side by side may share an icon's. */
int pw_owners_find(GskRenderNode *node, PwBox box, const PwBrush *brush)
{
    const Owner *first = g_hash_table_lookup(brush->owners, node);
    int found = brush->widget;
    for (const Owner *owner = first; owner; owner = owner->next) {
        PwBox place = g_array_index(brush->tree->records, PwRecord, owner->widget).box;
        if (owner->widget > found && (!first->next || !pw_box_is_empty(pw_box_intersect(place, box)))) {
            found = owner->widget;
        }
    }
    return found;
}
