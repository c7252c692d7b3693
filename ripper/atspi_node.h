/* An accessible object as AT-SPI describes it, and how a tree of them becomes the widgets of a state. */
#pragma once

#include "ripper/atspi.h"

#include <atspi/atspi-constants.h>

typedef struct PwAtspiNode PwAtspiNode;

/* Strings are borrowed, and may be NULL. */
struct PwAtspiNode {
    PwAtspiNode *parent;
    GPtrArray *children; /* PwAtspiNode, or NULL */
    gboolean kept;       /* it is showing, or only scrolled out of view */
    guint64 handle;
    guint64 label; /* the handle of the label that stands for it, or 0 */
    AtspiRole role;
    guint64 states;
    gboolean is_gtk4;
    gboolean has_box;
    PwBox box; /* empty if it has no place */
    const char *name, *description, *id;
    const char *text;
    const char *keys; /* its key binding: "MNEMONIC;PATH;ACCELERATOR" */
    gboolean has_number;
    double number, minimum, maximum;
    int rows, columns; /* of a table */
    int row, column;   /* of a cell */
};

static inline gboolean pw_atspi_node_is(const PwAtspiNode *node, AtspiStateType state)
{
    return (node->states >> state & 1) != 0;
}

/* Our role for the node, which may depend on its states and its parent. */
PwRole pw_atspi_role(const PwAtspiNode *node);

/* The flags that follow from the node's own states. */
PwWidgetFlags pw_atspi_flags(const PwAtspiNode *node, PwRole role);

/* A GTK accelerator such as "<Primary><Shift>s" as a chord: "ctrl+shift+s". */
char *pw_atspi_chord(const char *accelerator);

/* The window of `windows` (PwTopLevel) that best fits `box`, among the managed ones or the others; NULL if
 * none overlaps it. */
const PwTopLevel *pw_atspi_window_at(const GArray *windows, PwBox box, gboolean managed);

/* Makes the tree of a GTK 4 program like that of others, less the windows that `state` has already. */
void pw_atspi_mend_gtk4(PwAtspiNode *root, const GArray *windows, const PwState *state);

/* Adds the windows below the program's `root` to `state`. */
void pw_atspi_add_widgets(PwState *state, const PwAtspiNode *root, const GArray *windows);
