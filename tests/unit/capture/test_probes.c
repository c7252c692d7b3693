/* The runner's client, against a probe that is played by the test. */
#include "sketch.h"

#include "capture/probes.h"
#include "capture/reader.h"

#include <glib/gstdio.h>
#include <sys/un.h>
#include <unistd.h>

typedef struct {
    char *directory, *path;
    PwProbes *probes;
    int fd; /* of a probe that has said hello */
} Fixture;

static int connect_to(const char *path)
{
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    g_strlcpy(address.sun_path, path, sizeof address.sun_path);
    int fd = socket(AF_UNIX, SOCK_STREAM, 0);
    g_assert_no_errno(connect(fd, (struct sockaddr *)&address, sizeof address));
    return fd;
}

static void set_up(Fixture *fixture, gconstpointer data G_GNUC_UNUSED)
{
    fixture->directory = g_dir_make_tmp("probes-XXXXXX", NULL);
    fixture->path = g_build_filename(fixture->directory, "s", NULL);
    fixture->probes = pw_probes_new(fixture->path, NULL);
    fixture->fd = connect_to(fixture->path);
    g_assert_cmpuint(pw_probes_count(fixture->probes), ==, 0);
    g_auto(PwWriter) hello = {0};
    pw_writer_begin(&hello, PW_MESSAGE_HELLO);
    g_assert_true(pw_writer_send(&hello, fixture->fd));
    g_assert_cmpuint(pw_probes_count(fixture->probes), ==, 1);
}

static void tear_down(Fixture *fixture, gconstpointer data G_GNUC_UNUSED)
{
    close(fixture->fd);
    pw_probes_free(fixture->probes);
    g_assert_no_errno(g_rmdir(fixture->directory));
    g_free(fixture->path);
    g_free(fixture->directory);
}

typedef struct {
    int fd;
    int verdict; /* -1: hang up */
    const Sketch *scene;
    guint32 argument;
} Answer;

/* Answers the next request, after an answer to an earlier one. */
static gpointer answer_once(gpointer data)
{
    Answer *answer = data;
    guint8 bytes[PW_PROTOCOL_HEADER_SIZE + 8];
    g_assert_cmpint(recv(answer->fd, bytes, sizeof bytes, MSG_WAITALL), ==, sizeof bytes);
    PwReader request = {bytes + PW_PROTOCOL_HEADER_SIZE, 8, FALSE};
    guint32 serial = pw_reader_u32(&request);
    answer->argument = pw_reader_u32(&request);
    for (int stale = 1; stale >= 0 && answer->verdict >= 0; stale--) {
        g_auto(PwWriter) message = {0};
        pw_writer_begin(&message, bytes[5] == PW_MESSAGE_AWAIT_IDLE ? PW_MESSAGE_IDLE : PW_MESSAGE_SNAPSHOT);
        pw_writer_u32(&message, serial - stale);
        pw_writer_u8(&message, answer->verdict ^ stale);
        if (answer->scene) {
            sketch_write(answer->scene, &message);
        }
        pw_writer_send(&message, answer->fd);
    }
    if (answer->verdict < 0) {
        shutdown(answer->fd, SHUT_RDWR);
    }
    return NULL;
}

static PwProbeAnswer converse(Fixture *fixture, Answer *answer, PwState *state)
{
    answer->fd = fixture->fd;
    GThread *probe = g_thread_new("probe", answer_once, answer);
    PwDeadline deadline = pw_deadline_after(60 * PW_SECONDS);
    PwProbeAnswer result = state ? pw_probes_snapshot(fixture->probes, state, deadline)
                                 : pw_probes_await_idle(fixture->probes, 1600 * PW_MS, deadline);
    g_thread_join(probe);
    return result;
}

static void test_back_off(Fixture *fixture, gconstpointer data G_GNUC_UNUSED)
{
    const struct {
        gboolean rests;
        guint32 patience;
    } rounds[] = {{TRUE, 1600}, {FALSE, 1600}, {FALSE, 400}, {FALSE, 100},
                  {FALSE, 60},  {TRUE, 60},    {TRUE, 1600}};
    for (gsize i = 0; i < G_N_ELEMENTS(rounds); i++) {
        Answer answer = {.verdict = rounds[i].rests};
        g_assert_cmpint(converse(fixture, &answer, NULL), ==,
                        rounds[i].rests ? PW_PROBE_DONE : PW_PROBE_RESTLESS);
        g_assert_cmpuint(answer.argument, ==, rounds[i].patience);
    }
}

static void test_large_snapshot(Fixture *fixture, gconstpointer data G_GNUC_UNUSED)
{
    g_auto(Sketch) sketch;
    sketch_init(&sketch);
    for (int i = 0; i < 9999; i++) {
        sketch_widget(&sketch, 0, PW_ROLE_BUTTON, (PwBox){0, 0, 9, 9}, 0, 0);
    }
    g_autoptr(PwState) state = blank_state();
    g_assert_cmpint(converse(fixture, &(Answer){.verdict = TRUE, .scene = &sketch}, state), ==,
                    PW_PROBE_DONE);
    g_assert_cmpint(pw_state_n_widgets(state), ==, 10000);
    g_assert_true(state->has_widgets && state->has_shapes);
}

static void test_bad_snapshot(Fixture *fixture, gconstpointer data G_GNUC_UNUSED)
{
    g_autoptr(PwState) state = blank_state();
    g_assert_cmpint(converse(fixture, &(Answer){.verdict = TRUE}, state), ==, PW_PROBE_GONE);
    g_assert_false(state->has_shapes);
}

static void test_no_answer(Fixture *fixture, gconstpointer data G_GNUC_UNUSED)
{
    g_assert_cmpint(pw_probes_await_idle(fixture->probes, 0, pw_deadline_after(PW_MS)), ==, PW_PROBE_SILENT);
    /* The unread request makes the probe's end readable. */
    PwDeadline cancelled = pw_deadline_after(60 * PW_SECONDS);
    cancelled.cancel[1] = fixture->fd;
    g_assert_cmpint(pw_probes_await_idle(fixture->probes, 0, cancelled), ==, PW_PROBE_CANCELLED);
}

static void test_hang_up(Fixture *fixture, gconstpointer data G_GNUC_UNUSED)
{
    g_assert_cmpint(converse(fixture, &(Answer){.verdict = -1}, NULL), ==, PW_PROBE_GONE);
    g_assert_cmpuint(pw_probes_count(fixture->probes), ==, 0);
}

static void test_not_the_protocol(Fixture *fixture, gconstpointer bytes)
{
    g_assert_cmpint(write(fixture->fd, bytes, PW_PROTOCOL_HEADER_SIZE), ==, PW_PROTOCOL_HEADER_SIZE);
    g_assert_cmpuint(pw_probes_count(fixture->probes), ==, 0);
}

static void send_notice(const char *path, const char *const *modules)
{
    const char *texts[] = {"Gtk", "bad \xFF byte", "", ""};
    g_auto(PwWriter) message = {0};
    pw_writer_begin(&message, PW_MESSAGE_NOTICE);
    pw_writer_bytes(&message, (guint8[]){PW_NOTICE_CRITICAL, FALSE}, 2);
    for (gsize i = 0; i < G_N_ELEMENTS(texts); i++) {
        pw_writer_string(&message, texts[i], G_MAXINT);
    }
    pw_writer_u32(&message, g_strv_length((char **)modules));
    for (; *modules; modules++) {
        pw_writer_string(&message, *modules, G_MAXINT);
        pw_writer_u64(&message, 0x10);
    }
    int fd = connect_to(path);
    g_assert_true(pw_writer_send(&message, fd));
    close(fd);
}

static void test_notices(Fixture *fixture, gconstpointer data G_GNUC_UNUSED)
{
    static const struct {
        const char *modules[5];
        gboolean observer;
    } stacks[] = {
        {{"libpanewalk-probe.so", "libgtk-3.so.0", "app"}, FALSE},
        {{"libatk-1.0.so.0", "app"}, FALSE},
        {{"libgtk-3.so.0", "app", "libatk-1.0.so.0", "libgtk-3.so.0"}, FALSE},
        {{"libgtk-3.so.0", "libatk-1.0.so.0", "libgtk-3.so.0", "app"}, TRUE},
        {{"libgtk-3.so.0", "libatk-bridge-2.0.so.0", "app"}, TRUE},
        {{"app", "libgtk-3.so.0", "libpanewalk-gtk3.so"}, TRUE},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(stacks); i++) {
        send_notice(fixture->path, stacks[i].modules);
    }
    g_autoptr(GPtrArray) notices = g_ptr_array_new_with_free_func((GDestroyNotify)pw_notice_free);
    pw_probes_take_notices(fixture->probes, notices);
    g_assert_cmpuint(notices->len, ==, G_N_ELEMENTS(stacks));
    for (guint i = 0; i < notices->len; i++) {
        g_assert_cmpint(((PwNotice *)notices->pdata[i])->observer, ==, stacks[i].observer);
    }
    const PwNotice *first = notices->pdata[0];
    g_assert_cmpstr(first->message, ==, "bad \uFFFD byte");
    g_assert_cmpstr(first->backtrace, ==, "#0 ?? (libgtk-3.so.0+0x10)\n#1 ?? (app+0x10)\n");
    g_assert_cmpuint(pw_probes_count(fixture->probes), ==, 1);
}

static void add(const char *name, void (*test)(Fixture *, gconstpointer), gconstpointer data)
{
    g_test_add(name, Fixture, data, set_up, test, tear_down);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    add("/probes/back-off", test_back_off, NULL);
    add("/probes/large-snapshot", test_large_snapshot, NULL);
    add("/probes/bad-snapshot", test_bad_snapshot, NULL);
    add("/probes/no-answer", test_no_answer, NULL);
    add("/probes/hang-up", test_hang_up, NULL);
    add("/probes/other-version", test_not_the_protocol, "\0\0\0\0\2\1");
    add("/probes/unknown-type", test_not_the_protocol, "\0\0\0\0\1\77");
    add("/probes/too-long", test_not_the_protocol, "\0\0\0\177\1\3");
    add("/probes/notices", test_notices, NULL);
    return g_test_run();
}
