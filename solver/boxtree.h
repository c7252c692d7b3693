/* An index by position: a packed R-tree that finds the boxes whose edges lie in a range. */
#pragma once

#include "solver/geometry.h"

typedef struct PwBoxTree PwBoxTree;

typedef struct {
    PwEdges box; /* known */
    int item;
} PwBoxEntry;

/* Returns FALSE to end the visit. */
typedef gboolean (*PwVisitor)(int item, gpointer data);

/* An index of `entries` (PwBoxEntry). */
PwBoxTree *pw_box_tree_new(const GArray *entries);
void pw_box_tree_free(PwBoxTree *tree);

/* Visits the item of each box in `range`, or within a float's rounding of it. Returns FALSE if the visitor
 * did. */
gboolean pw_box_tree_visit(const PwBoxTree *tree, const PwRange *range, PwVisitor visitor, gpointer data);
