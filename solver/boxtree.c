#include "solver/boxtree.h"

#include <stdlib.h>

#define FANOUT 8
#define MAX_LEVELS 12

struct PwBoxTree {
    PwBoxEntry *entries;
    guint count;
    PwRange *bounds[MAX_LEVELS]; /* each covers FANOUT of the level below; level 0 covers entries */
    guint sizes[MAX_LEVELS];
    int levels;
};

/* The low 16 bits of a coordinate, spread over the even bits. */
static guint64 spread(double coordinate)
{
    guint32 bits = (guint32)CLAMP(coordinate / 2 + 0x4000, 0, 0xFFFF);
    bits = (bits | bits << 8) & 0x00FF00FF;
    bits = (bits | bits << 4) & 0x0F0F0F0F;
    bits = (bits | bits << 2) & 0x33333333;
    return (bits | bits << 1) & 0x55555555;
}

/* A box's place on the Z-order curve, along which neighbours in the plane mostly stay neighbours. */
static guint64 curve_place(const PwEdges *box)
{
    return spread(box->at[PW_LEFT] / 2 + box->at[PW_RIGHT] / 2) |
           spread(box->at[PW_TOP] / 2 + box->at[PW_BOTTOM] / 2) << 1;
}

static int compare_places(const void *a, const void *b)
{
    guint64 first = *(const guint64 *)a;
    guint64 second = *(const guint64 *)b;
    return (first > second) - (first < second);
}

static void add_level(PwBoxTree *tree)
{
    int level = tree->levels++;
    guint below = level ? tree->sizes[level - 1] : tree->count;
    tree->sizes[level] = (below + FANOUT - 1) / FANOUT;
    tree->bounds[level] = g_new(PwRange, tree->sizes[level]);
    for (guint i = 0; i < below; i++) {
        PwRange part =
            level ? tree->bounds[level - 1][i] : (PwRange){tree->entries[i].box, tree->entries[i].box};
        PwRange *whole = &tree->bounds[level][i / FANOUT];
        if (i % FANOUT == 0) {
            *whole = part;
        }
        for (int side = 0; side < PW_SIDES; side++) {
            whole->low.at[side] = MIN(whole->low.at[side], part.low.at[side]);
            whole->high.at[side] = MAX(whole->high.at[side], part.high.at[side]);
        }
    }
}

PwBoxTree *pw_box_tree_new(const GArray *entries)
{
    PwBoxTree *tree = g_new0(PwBoxTree, 1);
    if (entries->len == 0) {
        return tree;
    }
    tree->count = entries->len;
    g_autofree guint64 *order = g_new(guint64, tree->count);
    for (guint i = 0; i < tree->count; i++) {
        order[i] = curve_place(&g_array_index(entries, PwBoxEntry, i).box) << 32 | i;
    }
    qsort(order, tree->count, sizeof *order, compare_places);
    tree->entries = g_new(PwBoxEntry, tree->count);
    for (guint i = 0; i < tree->count; i++) {
        tree->entries[i] = g_array_index(entries, PwBoxEntry, (guint32)order[i]);
    }
    do {
        add_level(tree);
    } while (tree->sizes[tree->levels - 1] > 1);
    return tree;
}

void pw_box_tree_free(PwBoxTree *tree)
{
    if (tree) {
        for (int level = 0; level < tree->levels; level++) {
            g_free(tree->bounds[level]);
        }
        g_free(tree->entries);
        g_free(tree);
    }
}

static inline gboolean meets(const PwRange *range, const PwEdges *low, const PwEdges *high)
{
    /* No early exit: without branches the compiler compares the four sides at once. */
    int apart = 0;
    for (int side = 0; side < PW_SIDES; side++) {
        apart |= (high->at[side] < range->low.at[side]) | (low->at[side] > range->high.at[side]);
    }
    return !apart;
}

static gboolean visit_node(const PwBoxTree *tree, int level, guint node, const PwRange *range,
                           PwVisitor visitor, gpointer data)
{
    guint end = MIN((node + 1) * FANOUT, level ? tree->sizes[level - 1] : tree->count);
    for (guint i = node * FANOUT; i < end; i++) {
        if (level == 0) {
            const PwBoxEntry *entry = &tree->entries[i];
            if (meets(range, &entry->box, &entry->box) && !visitor(entry->item, data)) {
                return FALSE;
            }
        } else {
            const PwRange *part = &tree->bounds[level - 1][i];
            if (meets(range, &part->low, &part->high) &&
                !visit_node(tree, level - 1, i, range, visitor, data)) {
                return FALSE;
            }
        }
    }
    return TRUE;
}

gboolean pw_box_tree_visit(const PwBoxTree *tree, const PwRange *range, PwVisitor visitor, gpointer data)
{
    return tree->count == 0 || visit_node(tree, tree->levels - 1, 0, range, visitor, data);
}
