#include "ripper/atspi_bus.h"

#include <atspi/atspi-constants.h>
#include <poll.h>
#include <string.h>
#include <sys/stat.h>

typedef struct {
    char *name;
    char *address;  /* of its own socket, as it sees the files; or NULL */
    sd_bus *direct; /* or NULL */
    gboolean asked, tried, works, listed;
} Program;

typedef struct {
    PwAtspi *atspi;
    sd_bus_slot *slot;
    PwAtspiReply reply;
    gpointer data;
} Call;

struct PwAtspi {
    char *address;
    sd_bus *bus;
    GPtrArray *programs;
    GPtrArray *calls;
    guint pending;
};

static void free_program(gpointer data)
{
    Program *program = data;
    sd_bus_close_unref(program->direct);
    g_free(program->address);
    g_free(program->name);
    g_free(program);
}

static void free_call(gpointer call)
{
    sd_bus_slot_unref(((Call *)call)->slot);
    g_free(call);
}

PwAtspi *pw_atspi_new(const char *bus_address)
{
    PwAtspi *atspi = g_new0(PwAtspi, 1);
    atspi->address = g_strdup(bus_address);
    atspi->programs = g_ptr_array_new_with_free_func(free_program);
    atspi->calls = g_ptr_array_new_with_free_func(free_call);
    return atspi;
}

void pw_atspi_forget(PwAtspi *atspi)
{
    g_ptr_array_set_size(atspi->programs, 0);
}

void pw_atspi_free(PwAtspi *atspi)
{
    if (atspi) {
        g_ptr_array_unref(atspi->calls);
        g_ptr_array_unref(atspi->programs);
        sd_bus_close_unref(atspi->bus);
        g_free(atspi->address);
        g_free(atspi);
    }
}

static sd_bus *connect_to(const char *address, gboolean is_bus)
{
    sd_bus *connection = NULL;
    /* The caller's deadline ends a call, not sd-bus's own 25 seconds. */
    if (sd_bus_new(&connection) < 0 || sd_bus_set_address(connection, address) < 0 ||
        sd_bus_set_bus_client(connection, is_bus) < 0 || sd_bus_negotiate_fds(connection, FALSE) < 0 ||
        sd_bus_set_method_call_timeout(connection, G_TIME_SPAN_DAY) < 0 || sd_bus_start(connection) < 0) {
        return sd_bus_close_unref(connection);
    }
    return connection;
}

static int on_reply(sd_bus_message *message, void *data, sd_bus_error *error G_GNUC_UNUSED)
{
    Call *call = data;
    call->atspi->pending--;
    if (!sd_bus_message_is_method_error(message, NULL)) {
        call->reply(message, call->data);
    }
    return 1;
}

void pw_atspi_call(PwAtspiObject object, const char *interface, const char *member, PwAtspiReply reply,
                   gpointer data, const char *types, ...)
{
    Call *call = g_new(Call, 1);
    *call = (Call){.atspi = object.atspi, .reply = reply, .data = data};
    g_ptr_array_add(object.atspi->calls, call);
    va_list arguments;
    va_start(arguments, types);
    if (sd_bus_call_method_asyncv(object.connection, &call->slot, object.name, object.path, interface, member,
                                  on_reply, call, types, arguments) >= 0) {
        object.atspi->pending++;
    }
    va_end(arguments);
}

/* Handles what has arrived on `connection`, and adds it to `fds` if it is still open. */
static void serve(sd_bus *connection, GArray *fds)
{
    while (connection && sd_bus_process(connection, NULL) > 0) {
    }
    if (connection && sd_bus_is_open(connection) > 0) {
        struct pollfd fd = {sd_bus_get_fd(connection), (short)sd_bus_get_events(connection), 0};
        g_array_append_val(fds, fd);
    }
}

static PwAtspiAnswer serve_all(PwAtspi *atspi, PwDeadline deadline)
{
    g_autoptr(GArray) fds = g_array_new(FALSE, FALSE, sizeof(struct pollfd));
    g_array_append_vals(
        fds, (struct pollfd[]){{deadline.cancel[0], POLLIN, 0}, {deadline.cancel[1], POLLIN, 0}}, 2);
    serve(atspi->bus, fds);
    for (guint i = 0; i < atspi->programs->len; i++) {
        serve(((Program *)atspi->programs->pdata[i])->direct, fds);
    }
    if (sd_bus_is_open(atspi->bus) <= 0) {
        return PW_ATSPI_BROKEN;
    }
    if (atspi->pending == 0) {
        return PW_ATSPI_DONE;
    }
    gint64 left = (deadline.at - g_get_monotonic_time()) / PW_MS + 1;
    poll((struct pollfd *)fds->data, fds->len, (int)CLAMP(left, 0, G_MAXINT));
    PwWait wait = pw_deadline_check(deadline);
    if (wait == PW_WAIT_READY) {
        return PW_ATSPI_DONE;
    }
    return wait == PW_WAIT_TIMEOUT ? PW_ATSPI_SILENT : PW_ATSPI_CANCELLED;
}

PwAtspiAnswer pw_atspi_await(PwAtspi *atspi, PwDeadline deadline)
{
    /* The deadline is for each answer, so that a large tree is not taken for a hang. */
    GTimeSpan span = deadline.at - g_get_monotonic_time();
    PwAtspiAnswer answer = PW_ATSPI_DONE;
    guint answered = 0;
    while (atspi->pending && answer == PW_ATSPI_DONE) {
        if (answered != atspi->calls->len - atspi->pending) {
            answered = atspi->calls->len - atspi->pending;
            deadline.at = g_get_monotonic_time() + span;
        }
        answer = serve_all(atspi, deadline);
    }
    g_ptr_array_set_size(atspi->calls, 0);
    atspi->pending = 0;
    return answer;
}

static Program *program_named(PwAtspi *atspi, const char *name)
{
    for (guint i = 0; i < atspi->programs->len; i++) {
        Program *program = atspi->programs->pdata[i];
        if (strcmp(program->name, name) == 0) {
            return program;
        }
    }
    Program *program = g_new0(Program, 1);
    program->name = g_strdup(name);
    g_ptr_array_add(atspi->programs, program);
    return program;
}

static void on_programs(sd_bus_message *reply, gpointer atspi)
{
    const char *name = NULL;
    const char *path = NULL;
    sd_bus_message_enter_container(reply, 'a', "(so)");
    while (sd_bus_message_read(reply, "(so)", &name, &path) > 0) {
        program_named(atspi, name)->listed = TRUE;
    }
}

static void on_address(sd_bus_message *reply, gpointer program)
{
    const char *address = NULL;
    if (sd_bus_message_read(reply, "s", &address) > 0) {
        ((Program *)program)->address = g_strdup(address);
    }
}

static void on_works(sd_bus_message *reply G_GNUC_UNUSED, gpointer program)
{
    ((Program *)program)->works = TRUE;
}

static PwAtspiObject root_of(PwAtspi *atspi, const Program *program, gboolean direct)
{
    return (PwAtspiObject){atspi, direct ? program->direct : atspi->bus, direct ? NULL : program->name,
                           ATSPI_DBUS_PATH_ROOT};
}

/* The address is the program's word, so it is taken only for a socket among the program's own files. */
static sd_bus *connect_directly(const char *address, const GArray *pids)
{
    static const char prefix[] = "unix:path=";
    if (!g_regex_match_simple("^unix:path=(/[\\w-][\\w.-]*)+(,guid=\\w+)?$", address, 0, 0)) {
        return NULL;
    }
    const char *path = address + strlen(prefix);
    for (guint i = 0; i < pids->len; i++) {
        g_autofree char *seen = g_strdup_printf("/proc/%d/root%.*s", g_array_index(pids, pid_t, i),
                                                (int)strcspn(path, ","), path);
        struct stat status;
        if (lstat(seen, &status) == 0 && S_ISSOCK(status.st_mode)) {
            g_autofree char *ours = g_strconcat(prefix, seen, NULL);
            return connect_to(ours, FALSE);
        }
    }
    return NULL;
}

/* Takes each new program one stage towards a direct connection, which halves the cost of a call. */
static void approach_programs(PwAtspi *atspi, const GArray *pids)
{
    for (guint i = 0; i < atspi->programs->len; i++) {
        Program *program = atspi->programs->pdata[i];
        if (!program->asked) {
            program->asked = TRUE;
            pw_atspi_call(root_of(atspi, program, FALSE), ATSPI_DBUS_INTERFACE_APPLICATION,
                          "GetApplicationBusAddress", on_address, program, NULL);
        } else if (program->address && !program->tried) {
            program->tried = TRUE;
            program->direct = connect_directly(program->address, pids);
            if (program->direct) {
                pw_atspi_call(root_of(atspi, program, TRUE), ATSPI_DBUS_INTERFACE_ACCESSIBLE, "GetRole",
                              on_works, program, NULL);
            }
        }
    }
}

PwAtspiAnswer pw_atspi_list_programs(PwAtspi *atspi, const GArray *pids, PwDeadline deadline, GArray *roots)
{
    if (!atspi->bus && !(atspi->bus = connect_to(atspi->address, TRUE))) {
        return PW_ATSPI_BROKEN;
    }
    for (guint i = 0; i < atspi->programs->len; i++) {
        ((Program *)atspi->programs->pdata[i])->listed = FALSE;
    }
    PwAtspiObject registry = {atspi, atspi->bus, ATSPI_DBUS_NAME_REGISTRY, ATSPI_DBUS_PATH_ROOT};
    pw_atspi_call(registry, ATSPI_DBUS_INTERFACE_ACCESSIBLE, "GetChildren", on_programs, atspi, NULL);
    PwAtspiAnswer answer = atspi->pending ? pw_atspi_await(atspi, deadline) : PW_ATSPI_BROKEN;
    for (int stage = 0; stage < 2 && answer == PW_ATSPI_DONE; stage++) {
        approach_programs(atspi, pids);
        answer = pw_atspi_await(atspi, deadline);
    }
    for (guint i = 0; i < atspi->programs->len; i++) {
        const Program *program = atspi->programs->pdata[i];
        PwAtspiObject root = root_of(atspi, program, program->works && sd_bus_is_open(program->direct) > 0);
        if (program->listed) {
            g_array_append_val(roots, root);
        }
    }
    return answer;
}
