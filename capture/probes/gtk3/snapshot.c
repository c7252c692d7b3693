/* Answering a request for a snapshot. GTK refuses to draw a window that awaits its layout, so in a restless
 * program the snapshot is tried again after the next frame. */
#include "capture/probes/gtk3/marks.h"

#define RETRY_PAUSE G_TIME_SPAN_MILLISECOND
#define RETRY_LIMIT (300 * G_TIME_SPAN_MILLISECOND)

static struct {
    GSource *retry; /* its turn comes just after a frame */
    GSource *last_try;
    guint32 serial;
} snapshot;

static gboolean attempt(gboolean final)
{
    g_auto(PwWriter) message = {0};
    pw_writer_begin(&message, PW_MESSAGE_SNAPSHOT);
    pw_writer_u32(&message, snapshot.serial);
    size_t verdict = message.length;
    pw_writer_u8(&message, TRUE);
    g_auto(PwTree) tree;
    pw_tree_init(&tree, &message);
    pw_tree_write(&tree);
    gboolean complete = pw_marks_write(&tree);
    if (complete || final) {
        if (!message.failed) {
            message.data[verdict] = (char)complete;
        }
        g_source_set_ready_time(snapshot.retry, -1);
        g_source_set_ready_time(snapshot.last_try, -1);
        pw_shim_begin_step();
        pw_link_send(&message);
    }
    return complete;
}

static void retry(void)
{
    if (!attempt(FALSE)) {
        /* With no pause after the frame, or an idle callback could ask for another layout in between. */
        gboolean frame_is_due = pw_timers_next_frame(TRUE) >= 0;
        g_source_set_ready_time(snapshot.retry, frame_is_due ? 0 : g_get_monotonic_time() + RETRY_PAUSE);
    }
}

static void last_try(void)
{
    attempt(TRUE);
}

void pw_snapshot_take(guint32 serial)
{
    if (!snapshot.retry) {
        snapshot.retry = pw_alarm_new(GDK_PRIORITY_REDRAW + 1, retry);
        snapshot.last_try = pw_alarm_new(G_PRIORITY_HIGH, last_try);
    }
    snapshot.serial = serial;
    g_source_set_ready_time(snapshot.retry, 0);
    g_source_set_ready_time(snapshot.last_try, g_get_monotonic_time() + RETRY_LIMIT);
}
