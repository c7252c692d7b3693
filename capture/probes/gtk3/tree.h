/* Writing the widget records of a snapshot. */
#pragma once

#include "capture/probes/gtk3/probe.h"
#include "capture/state/state.h"

typedef struct {
    PwWriter *writer;
    guint32 count;
    GHashTable *numbers; /* GtkWidget -> the number of its record, plus 1 */
    GHashTable *places;  /* GdkWindow -> where it is */
    GPtrArray *windows;  /* the mapped top-level widgets, oldest first */
    GPtrArray *scratch;  /* the strings of the record in hand */
} PwTree;

void pw_tree_init(PwTree *tree, PwWriter *writer);
void pw_tree_clear(PwTree *tree);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PwTree, pw_tree_clear)

/* Writes the count and the records of all windows. */
void pw_tree_write(PwTree *tree);

/* Writes one record, and returns its number. */
int pw_tree_add(PwTree *tree, const PwNode *node);

/* Takes `text`, which then lasts until the next record is written. */
const char *pw_tree_keep(PwTree *tree, char *text);

/* The record of `widget`, or else of its nearest ancestor that has one. */
int pw_tree_number(const PwTree *tree, GtkWidget *widget);

/* Where a GdkWindow is on the screen, and the part of it that its ancestors leave. */
typedef struct {
    GdkRectangle box, clip;
} PwPlace;
const PwPlace *pw_tree_place(PwTree *tree, GdkWindow *window);

static inline PwBox pw_box_from_rectangle(GdkRectangle rectangle)
{
    return (PwBox){rectangle.x, rectangle.y, rectangle.width, rectangle.height};
}

/* The role of `widget`. */
PwRole pw_widget_role(GtkWidget *widget);

/* Fills in the texts, flags and sizes of `node`, whose role is set. */
void pw_widget_describe(PwTree *tree, GtkWidget *widget, PwNode *node);

/* Sets the flags and traits that say how `widget` scrolls. */
void pw_widget_describe_scrolling(GtkWidget *widget, PwNode *node);

/* `widget` or the first descendant that is a shown label; or NULL. */
GtkLabel *pw_widget_find_label(GtkWidget *widget);

/* The mnemonic of `label`, which may be NULL. */
const char *pw_widget_mnemonic(PwTree *tree, GtkLabel *label);

/* The mapped children, internal ones too. */
GPtrArray *pw_widget_children(GtkWidget *widget);

/* How many rows or items a tree view or icon view has. */
int pw_rows_count(GtkWidget *view);

/* Writes the cells in view. `table` is the view's record, and `number` its number. */
void pw_rows_write(PwTree *tree, GtkWidget *view, const PwNode *table, int number);

/* The text of the chosen row of `combo`. */
const char *pw_rows_choice(PwTree *tree, GtkComboBox *combo);
