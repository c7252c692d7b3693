/* The parts of the GTK 3 backend. All of it runs on the thread of the program's main loop. */
#pragma once

#include "capture/probes/backend.h"
#include "capture/probes/writer.h"

#include <gtk/gtk.h>

/* Sends a message to the runner. */
void pw_link_send(PwWriter *message);

/* A source in the main loop that calls `function` each time that its ready time is set and has come. */
GSource *pw_alarm_new(int priority, void (*function)(void));

/* Answers, with `serial`, once the program is at rest or `patience` microseconds have passed. */
void pw_idle_await(guint32 serial, gint64 patience);

/* Answers, with `serial`, as soon as the windows can be drawn. */
void pw_snapshot_take(guint32 serial);

/* Takes a snapshot at each of the weaver's join points from now on. */
void pw_snapshot_watch_join_points(void);

/* Whether the toolkit is in the midst of laying out or drawing a window, and cannot start on it again. */
gboolean pw_layout_is_busy(void);

/* Does the layout of the next frame now. With `insist`, also where that would wait for the window manager. */
void pw_layout_update(gboolean insist);

/* Looks after the toolkit's timers from now on. */
void pw_timers_start(void);
void pw_timers_allow_tooltips(gboolean allowed);

/* When the next frame is due, or -1 if none is. With `hurry` it is made due now. */
gint64 pw_timers_next_frame(gboolean hurry);

/* The same for the next short timer. Hurry it only when nothing else can happen until it is due. */
gint64 pw_timers_next(gboolean hurry);
