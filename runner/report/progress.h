/* One line on the terminal at standard output, rewritten a few times a second by a thread of its own, so that
 * its clock runs during a long step and a stopped terminal holds up no worker. */
#pragma once

#include <glib.h>

typedef struct PwProgress PwProgress;

/* Gives the line's text, in the progress thread. */
typedef char *(*PwProgressText)(gpointer data);

PwProgress *pw_progress_start(PwProgressText text, gpointer data);

/* Wipes the line and frees `progress`, which may be NULL. */
void pw_progress_stop(PwProgress *progress);
