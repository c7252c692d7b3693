/* The parts of the GTK 3 backend that GTK 4 has no use for. */
#pragma once

#include "capture/probes/gtk/tree.h"

const PwPlace *pw_tree_place(PwTree *tree, GdkWindow *window);

/* Whether `menu` has arrows that scroll it. */
gboolean pw_menu_scrolls(GtkWidget *menu);

void pw_drawing_start(void);

/* Writes the count and the marks of all windows of `tree`. FALSE if one of them could not be drawn, since it
 * awaits its layout. */
gboolean pw_drawing_write(PwTree *tree);
