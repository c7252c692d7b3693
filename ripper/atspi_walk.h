/* What the parts of the walk over a program's accessible objects share. */
#pragma once

#include "ripper/atspi_bus.h"
#include "ripper/atspi_node.h"

typedef struct {
    PwState *state;
    const GArray *windows;
    gboolean has_popups;
    GPtrArray *visits;
    GHashTable *seen; /* the nodes by handle, against trees with cycles */
    GStringChunk *strings;
} PwAtspiWalk;

typedef struct {
    PwAtspiNode node; /* first, so that a node is its visit */
    PwAtspiWalk *walk;
    PwAtspiObject object;
    int first_row; /* of a table: the lowest found in view */
} PwAtspiVisit;

/* A new last child of `parent`, which is to get its path later. */
PwAtspiVisit *pw_atspi_add_visit(PwAtspiWalk *walk, PwAtspiVisit *parent);

/* Reads a reference to another object of the same program into `object`, whose path the reply then owns. */
gboolean pw_atspi_read_object(sd_bus_message *reply, PwAtspiObject *object);

/* Take the replies that give the object of a visit, and its children. */
void pw_atspi_on_object(sd_bus_message *reply, gpointer visit);
void pw_atspi_on_children(sd_bus_message *reply, gpointer data);

/* Visits the headers and the cells in view of the tables that `walk` has found. */
PwAtspiAnswer pw_atspi_read_tables(PwAtspi *atspi, PwAtspiWalk *walk, PwDeadline deadline);

/* Finds out which pages and rows of a GTK 4 program do not show. */
PwAtspiAnswer pw_atspi_drop_hidden(PwAtspi *atspi, PwAtspiWalk *walk, PwDeadline deadline);
