/* The seeded faults. At most one is armed in a launch.
 *
 * To add one: give it a row in faults.c, put a few lines under `if (armed("NAME"))` into a handler, and save
 * its shortest repro beside this file as NAME.steps. */
#pragma once

#include <glib.h>

/* Returns FALSE if there is no such fault. */
gboolean arm_fault(const char *name);

/* `name` must be in the table. */
gboolean armed(const char *name);

/* Prints a line for each: name, kind of finding, function that its message names, steps in its shortest
 * repro, and set, with tabs between. */
void list_faults(void);
