/* Takes many snapshots of one state. It is given the arguments of `panewalk inspect`, and prints the state's
 * size, the time of a snapshot from the request to the recognised shapes, and the program's memory on the
 * way. */
#include "runner/execute/worker.h"
#include "runner/process/procfs.h"

#include <stdio.h>

#define WARM_UP 1000
#define SNAPSHOTS 5000

static guint64 kilobytes(PwLaunch *launch)
{
    g_autoptr(GArray) pids = pw_launch_pids(launch);
    guint64 sum = 0;
    for (guint i = 0; i < pids->len; i++) {
        g_autofree char *status = pw_procfs_read(g_array_index(pids, pid_t, i), "status");
        sum += pw_procfs_field(status, "RssAnon", 10);
    }
    return sum;
}

static int compare_spans(const void *a, const void *b)
{
    return (*(const GTimeSpan *)a > *(const GTimeSpan *)b) - (*(const GTimeSpan *)a < *(const GTimeSpan *)b);
}

/* Fills `spans`, in rising order. */
static void take_snapshots(PwWorker *worker, GTimeSpan *spans, gsize count)
{
    for (gsize i = 0; i < count; i++) {
        g_autoptr(PwState) state = pw_state_new();
        state->screen = pw_driver_state(worker->driver)->screen;
        gint64 start = g_get_monotonic_time();
        pw_probes_snapshot(pw_launch_probes(worker->launch), state, pw_deadline_after(10 * PW_SECONDS));
        spans[i] = g_get_monotonic_time() - start;
        g_assert_cmpint(pw_state_n_shapes(state), >, 0);
    }
    qsort(spans, count, sizeof *spans, compare_spans);
}

int main(int argc G_GNUC_UNUSED, char **argv)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(PwSettings) settings = pw_settings_parse(PW_COMMAND_INSPECT, argv + 1, &error);
    g_autoptr(PwWorker) worker = pw_worker_new(0, -1);
    PwFate fate =
        settings ? pw_worker_launch(worker, settings, PW_OBSERVE_ALL, NULL, &error) : PW_FATE_BROKEN;
    for (guint i = 0; fate == PW_FATE_DONE && i < settings->steps->len; i++) {
        fate = pw_worker_perform(worker, settings->steps->pdata[i], PW_STEP_PATIENCE, &error);
    }
    if (fate != PW_FATE_DONE) {
        fprintf(stderr, "the state was not reached: %s\n", error ? error->message : worker->why);
        return 1;
    }
    static GTimeSpan spans[SNAPSHOTS];
    take_snapshots(worker, spans, WARM_UP);
    GTimeSpan early = spans[WARM_UP / 2];
    guint64 before = kilobytes(worker->launch);
    take_snapshots(worker, spans, SNAPSHOTS);
    GTimeSpan median = spans[SNAPSHOTS / 2];
    GTimeSpan slow = spans[SNAPSHOTS - SNAPSHOTS / 20];
    const PwState *state = pw_driver_state(worker->driver);
    printf("%d widgets, %d shapes; median %.1f ms (%.1f ms in the first %d), 95th percentile %.1f ms; "
           "%" G_GUINT64_FORMAT " kB, and %" G_GUINT64_FORMAT " kB after %d more\n",
           pw_state_n_widgets(state), pw_state_n_shapes(state), (double)median / PW_MS, (double)early / PW_MS,
           WARM_UP, (double)slow / PW_MS, before, kilobytes(worker->launch), SNAPSHOTS);
    return 0;
}
