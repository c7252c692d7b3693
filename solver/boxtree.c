#include "solver/boxtree.h"

#include <stdlib.h>

#define FANOUT 8
#define MAX_LEVELS 12

/* The four edges of a box in one register. Rounding keeps their order, so no box in a range is missed. */
typedef float Edges __attribute__((vector_size(16), aligned(4)));
typedef gint64 Halves __attribute__((vector_size(16)));

typedef struct {
    Edges low, high;
} Bounds;

struct PwBoxTree {
    Edges *boxes;
    int *items;
    guint count;
    Bounds *bounds[MAX_LEVELS]; /* each covers FANOUT of the level below; level 0 covers boxes */
    guint sizes[MAX_LEVELS];
    int levels;
};

typedef struct {
    const PwBoxTree *tree;
    Bounds range;
    PwVisitor visitor;
    gpointer data;
} Visit;

static Edges rounded(const PwEdges *box)
{
    return (Edges){(float)box->at[PW_LEFT], (float)box->at[PW_TOP], (float)box->at[PW_RIGHT],
                   (float)box->at[PW_BOTTOM]};
}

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
    tree->bounds[level] = g_new(Bounds, tree->sizes[level]);
    for (guint i = 0; i < below; i++) {
        Bounds part = level ? tree->bounds[level - 1][i] : (Bounds){tree->boxes[i], tree->boxes[i]};
        Bounds *whole = &tree->bounds[level][i / FANOUT];
        if (i % FANOUT == 0) {
            *whole = part;
        }
        for (int side = 0; side < PW_SIDES; side++) {
            whole->low[side] = MIN(whole->low[side], part.low[side]);
            whole->high[side] = MAX(whole->high[side], part.high[side]);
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
    tree->boxes = g_new(Edges, tree->count);
    tree->items = g_new(int, tree->count);
    for (guint i = 0; i < tree->count; i++) {
        const PwBoxEntry *entry = &g_array_index(entries, PwBoxEntry, (guint32)order[i]);
        tree->boxes[i] = rounded(&entry->box);
        tree->items[i] = entry->item;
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
        g_free(tree->boxes);
        g_free(tree->items);
        g_free(tree);
    }
}

static inline gboolean meets(Bounds range, Edges low, Edges high)
{
    Halves apart = (Halves)((high < range.low) | (low > range.high));
    return !(apart[0] | apart[1]);
}

static gboolean visit_node(const Visit *visit, int level, guint node)
{
    const PwBoxTree *tree = visit->tree;
    Bounds range = visit->range;
    guint end = MIN((node + 1) * FANOUT, level ? tree->sizes[level - 1] : tree->count);
    for (guint i = node * FANOUT; i < end && level == 0; i++) {
        if (meets(range, tree->boxes[i], tree->boxes[i]) && !visit->visitor(tree->items[i], visit->data)) {
            return FALSE;
        }
    }
    for (guint i = node * FANOUT; i < end && level > 0; i++) {
        const Bounds *part = &tree->bounds[level - 1][i];
        if (meets(range, part->low, part->high) && !visit_node(visit, level - 1, i)) {
            return FALSE;
        }
    }
    return TRUE;
}

gboolean pw_box_tree_visit(const PwBoxTree *tree, const PwRange *range, PwVisitor visitor, gpointer data)
{
    Visit visit = {tree, {rounded(&range->low), rounded(&range->high)}, visitor, data};
    return tree->count == 0 || visit_node(&visit, tree->levels - 1, 0);
}
