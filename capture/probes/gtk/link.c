/* The connection to the runner. It is served from the program's main loop, and so from nested ones too. */
#include "capture/probes/gtk/probe.h"

#include <pthread.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct __attribute__((packed)) {
    guint32 size;
    guint8 version, type;
    guint32 serial, argument;
} Request;

static struct {
    GSource *source;
    gpointer watch;
    int fd;
    ino_t inode;
    gboolean ended; /* the runner has hung up */
} runner = {.fd = -1};

typedef struct {
    GSource source;
    void (*function)(void);
} Alarm;

static gboolean ring(GSource *source, GSourceFunc callback G_GNUC_UNUSED, gpointer data G_GNUC_UNUSED)
{
    g_source_set_ready_time(source, -1);
    pw_toolkit_lock(TRUE);
    ((Alarm *)source)->function();
    pw_toolkit_lock(FALSE);
    return G_SOURCE_CONTINUE;
}

GSource *pw_alarm_new(int priority, void (*function)(void))
{
    static GSourceFuncs functions = {.dispatch = ring};
    GSource *source = g_source_new(&functions, sizeof(Alarm));
    ((Alarm *)source)->function = function;
    g_source_set_name(source, "[panewalk]");
    g_source_set_priority(source, priority);
    g_source_attach(source, NULL);
    return source;
}

/* The program may have closed the descriptor, and opened a file of its own under that number. */
static gboolean is_connected(void)
{
    struct stat status;
    return runner.fd >= 0 && fstat(runner.fd, &status) == 0 && S_ISSOCK(status.st_mode) &&
           status.st_ino == runner.inode;
}

static void disconnect(void)
{
    if (is_connected()) {
        close(runner.fd);
    }
    runner.fd = -1;
}

void pw_link_send(PwWriter *message)
{
    if (is_connected() && !pw_writer_send(message, runner.fd)) {
        disconnect();
    }
}

static void reconnect(void)
{
    if (runner.watch) {
        g_source_remove_unix_fd(runner.source, g_steal_pointer(&runner.watch));
    }
    struct stat status;
    runner.fd = runner.ended ? -1 : pw_shim_connect(0);
    runner.ended = runner.fd < 0 || fstat(runner.fd, &status) < 0;
    if (runner.ended) {
        return;
    }
    runner.inode = status.st_ino;
    runner.watch = g_source_add_unix_fd(runner.source, runner.fd, G_IO_IN);
    g_auto(PwWriter) hello = {0};
    pw_writer_begin(&hello, PW_MESSAGE_HELLO);
    pw_link_send(&hello);
}

static gboolean prepare(GSource *source G_GNUC_UNUSED, int *timeout)
{
    if (!is_connected()) {
        reconnect();
    }
    *timeout = -1;
    return FALSE;
}

static gboolean serve(GSource *source G_GNUC_UNUSED, GSourceFunc callback G_GNUC_UNUSED,
                      gpointer data G_GNUC_UNUSED)
{
    if (!is_connected()) {
        return G_SOURCE_CONTINUE;
    }
    /* The runner writes each request whole. */
    Request request;
    ssize_t got = recv(runner.fd, &request, sizeof request, MSG_DONTWAIT);
    if (got < 0 && (errno == EAGAIN || errno == EINTR)) {
        return G_SOURCE_CONTINUE;
    }
    if (got != sizeof request || request.version != PW_PROTOCOL_VERSION) {
        disconnect();
        runner.ended = TRUE;
    } else if (request.type == PW_MESSAGE_AWAIT_IDLE) {
        pw_idle_await(le32toh(request.serial), le32toh(request.argument) * G_TIME_SPAN_MILLISECOND);
    } else if (request.type == PW_MESSAGE_TAKE_SNAPSHOT) {
        pw_snapshot_take(le32toh(request.serial));
    } else if (request.type == PW_MESSAGE_ALLOW_TOOLTIPS) {
        pw_timers_allow_tooltips(request.argument != 0);
    }
    return G_SOURCE_CONTINUE;
}

gboolean pw_backend_start(Display *display)
{
    /* A program with a toolkit of its own may load GTK only for its themes. */
    if (pw_toolkit_display() != display) {
        return FALSE;
    }
    const char *obstacle = pw_toolkit_start();
    if (obstacle) {
        pw_shim_decline(obstacle);
        return TRUE;
    }
    static GSourceFuncs functions = {.prepare = prepare, .dispatch = serve};
    runner.source = g_source_new(&functions, sizeof(GSource));
    g_source_set_priority(runner.source, G_PRIORITY_HIGH);
    g_source_attach(runner.source, NULL);
    /* A child gets a connection of its own if it ever runs the main loop. */
    pthread_atfork(NULL, NULL, disconnect);
    pw_timers_start();
    pw_snapshot_watch_join_points();
    reconnect();
    return TRUE;
}
