#include "capture/notice.h"

#include "base/demangle.h"

#include <elfutils/libdwfl.h>
#include <string.h>

#define MAX_FRAMES 64

typedef enum {
    CODE_OWN,
    CODE_TOOLKIT,
    CODE_ACCESSIBILITY, /* the toolkit's accessibility layer, which programs also call themselves */
    CODE_OBSERVER,
    CODE_SHIM, /* it stands between the program and its libraries, whether or not anything is being read */
} Code;

typedef struct {
    char *path;
    guint64 offset;
    char *function; /* "" if it has no name */
    gboolean named; /* its name was looked for */
    Code code;
} Frame;

void pw_notice_free(PwNotice *notice)
{
    if (notice) {
        g_free(notice->domain);
        g_free(notice->message);
        g_free(notice->function);
        g_free(notice->backtrace);
        g_free(notice);
    }
}

static void frame_clear(gpointer data)
{
    Frame *frame = data;
    g_free(frame->path);
    g_free(frame->function);
}

static const char *module_of(const Frame *frame)
{
    const char *slash = strrchr(frame->path, '/');
    return slash ? slash + 1 : frame->path;
}

static Code classify(const char *module)
{
    static const struct {
        const char *prefix;
        Code code;
    } libraries[] = {
        {"libpanewalk-probe", CODE_SHIM},  {"libpanewalk-", CODE_OBSERVER}, {"libatk-bridge", CODE_OBSERVER},
        {"libatspi", CODE_OBSERVER},       {"libatk", CODE_ACCESSIBILITY},  {"libglib-", CODE_TOOLKIT},
        {"libgobject-", CODE_TOOLKIT},     {"libgio-", CODE_TOOLKIT},       {"libgtk", CODE_TOOLKIT},
        {"libgdk", CODE_TOOLKIT},          {"libpango", CODE_TOOLKIT},      {"libcairo", CODE_TOOLKIT},
        {"libgirepository", CODE_TOOLKIT}, {"libQt", CODE_TOOLKIT},         {"QtCore.", CODE_TOOLKIT},
        {"QtGui.", CODE_TOOLKIT},          {"QtWidgets.", CODE_TOOLKIT},    {"libstdc++.", CODE_TOOLKIT},
        {"libffi.", CODE_TOOLKIT},         {"libc.", CODE_TOOLKIT},         {"libasan.", CODE_TOOLKIT},
        {"libdbus-", CODE_TOOLKIT},        {"ld-", CODE_TOOLKIT},           {"_gi.", CODE_TOOLKIT},
        {"python", CODE_TOOLKIT},          {"libpython", CODE_TOOLKIT},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(libraries); i++) {
        if (g_str_has_prefix(module, libraries[i].prefix)) {
            return libraries[i].code;
        }
    }
    return CODE_OWN;
}

/* Only the file's own symbols are used: looking for separate ones may go to the network. */
static int find_no_debuginfo(Dwfl_Module *module G_GNUC_UNUSED, void **data G_GNUC_UNUSED,
                             const char *name G_GNUC_UNUSED, Dwarf_Addr base G_GNUC_UNUSED,
                             const char *file G_GNUC_UNUSED, const char *link G_GNUC_UNUSED,
                             GElf_Word crc G_GNUC_UNUSED, char **found G_GNUC_UNUSED)
{
    return -1;
}

/* Names all the frames that lie in the same file as the one at `first`. */
static void name_frames(GArray *frames, guint first)
{
    static const Dwfl_Callbacks callbacks = {.find_debuginfo = find_no_debuginfo};
    const char *path = g_array_index(frames, Frame, first).path;
    Dwfl *session = dwfl_begin(&callbacks);
    Dwfl_Module *module = session && g_file_test(path, G_FILE_TEST_IS_REGULAR)
                              ? dwfl_report_elf(session, "", path, -1, 0, true)
                              : NULL;
    for (guint i = first; i < frames->len; i++) {
        Frame *frame = &g_array_index(frames, Frame, i);
        if (strcmp(frame->path, path) == 0) {
            GElf_Off into = 0;
            GElf_Sym symbol;
            const char *name =
                module ? dwfl_module_addrinfo(module, frame->offset, &into, &symbol, NULL, NULL, NULL) : NULL;
            if (name && into < symbol.st_size) {
                g_free(frame->function);
                g_autofree char *plain = pw_demangle(name);
                frame->function = g_utf8_make_valid(plain, -1);
            }
            frame->named = TRUE;
        }
    }
    dwfl_end(session);
}

/* Whether it hands out events, so that the frames outside it have not caused what lies inside. */
static gboolean dispatches(const Frame *frame)
{
    return g_str_has_prefix(frame->function, "g_main_") ||
           g_str_has_prefix(frame->function, "QCoreApplication::notifyInternal2(");
}

/* Whether the observer's code led there. Only the innermost turn of the main loop counts. */
static gboolean blames_observer(const GArray *frames)
{
    gboolean only_toolkit = TRUE;
    for (guint i = 0; i < frames->len; i++) {
        const Frame *frame = &g_array_index(frames, Frame, i);
        if (dispatches(frame)) {
            break;
        }
        gboolean toolkit_asks = i + 1 < frames->len && g_str_has_prefix(module_of(frame + 1), "libg");
        if (frame->code == CODE_OBSERVER ||
            (frame->code == CODE_ACCESSIBILITY && only_toolkit && toolkit_asks)) {
            return TRUE;
        }
        only_toolkit &= frame->code != CODE_OWN;
    }
    return FALSE;
}

static void explain(PwNotice *notice, GArray *frames)
{
    GString *backtrace = g_string_new(notice->backtrace);
    int number = 0;
    gboolean is_cause = TRUE; /* what only runs the main loop is not */
    for (guint i = 0; i < frames->len; i++) {
        Frame *frame = &g_array_index(frames, Frame, i);
        if (!frame->named) {
            name_frames(frames, i);
        }
        if (frame->code == CODE_SHIM) {
            continue;
        }
        is_cause &= !dispatches(frame);
        if (is_cause && !*notice->function && frame->code == CODE_OWN &&
            strcmp(frame->function, "_start") != 0) {
            g_free(notice->function);
            notice->function = g_strdup(frame->function);
        }
        g_string_append_printf(backtrace, "#%d %s (%s+0x%" G_GINT64_MODIFIER "x)\n", number++,
                               *frame->function ? frame->function : "??", module_of(frame), frame->offset);
    }
    g_free(notice->backtrace);
    notice->backtrace = g_string_free(backtrace, FALSE);
    notice->observer |= blames_observer(frames);
}

PwNotice *pw_notice_read(PwReader *reader)
{
    PwNotice *notice = g_new0(PwNotice, 1);
    guint8 kind = pw_reader_u8(reader);
    notice->kind = kind ? PW_NOTICE_EXCEPTION : PW_NOTICE_CRITICAL;
    notice->early = kind == 2;
    notice->observer = pw_reader_u8(reader) != 0;
    notice->domain = pw_reader_text(reader);
    notice->message = pw_reader_text(reader);
    notice->function = pw_reader_text(reader);
    notice->backtrace = pw_reader_text(reader);

    g_autoptr(GArray) frames = g_array_new(FALSE, FALSE, sizeof(Frame));
    g_array_set_clear_func(frames, frame_clear);
    for (guint32 left = pw_reader_count(reader, 12); left > 0 && frames->len < MAX_FRAMES; left--) {
        Frame frame = {.path = pw_reader_text(reader), .function = g_strdup("")};
        frame.offset = pw_reader_u64(reader);
        frame.code = classify(module_of(&frame));
        g_array_append_val(frames, frame);
    }
    if (reader->failed || kind > 2) {
        pw_notice_free(notice);
        return NULL;
    }
    explain(notice, frames);
    return notice;
}
