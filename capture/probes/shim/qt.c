/* Loading the probe that fits the program's Qt, and diverting the functions of Qt that it must see.
 *
 * Nothing here is left to QT_PLUGIN_PATH. Wrapper scripts and programs replace that, and Qt complains on
 * standard error of each plug-in there that another version of it has built. */
#include "capture/last_words.h"
#include "capture/probes/qt/bridge.h"
#include "capture/probes/shim/shim.h"

#include <dlfcn.h>
#include <stdatomic.h>
#include <stdio.h>
#include <xcb/xcb.h>

#define PW_LIBRARY_XCB "libxcb.so.1"

/* QtMsgType and QMessageLogContext, which are the same in each version. */
enum {
    CRITICAL_MESSAGE = 2,
    FATAL_MESSAGE = 3,
};
typedef struct {
    int version, line;
    const char *file, *function, *category;
} LogContext;
typedef void (*Handler)(int type, const LogContext *context, const void *message);

#define INSTALL_HANDLER "_Z22qInstallMessageHandlerPFv9QtMsgTypeRK18QMessageLogContextRK7QStringE"
#define ELIDE "_ZNK12QFontMetrics10elidedTextERK7QStringN2Qt13TextElideModeEii"
#define ELIDE_FINELY "_ZNK13QFontMetricsF10elidedTextERK7QStringN2Qt13TextElideModeEdi"

typedef struct {
    const char *core, *gui, *widgets, *platform, *probe;
} Libraries;

static const Libraries versions[] = {
    {"libQt6Core.so.6", "libQt6Gui.so.6", "libQt6Widgets.so.6", "libQt6XcbQpa.so.6", "libpanewalk-qt6.so"},
    {"libQt5Core.so.5", "libQt5Gui.so.5", "libQt5Widgets.so.5", "libQt5XcbQpa.so.5", "libpanewalk-qt5.so"},
};

static const PwQtProbe *probe;
static char refusal[512];
static _Atomic Handler default_handler, program_handler;

static gboolean is_loaded(const char *library)
{
    void *handle = dlopen(library, RTLD_LAZY | RTLD_NOLOAD);
    dlerror();
    return handle && dlclose(handle) == 0;
}

static const Libraries *libraries(void)
{
    return &versions[is_loaded(versions[0].core) ? 0 : 1];
}

static Handler install_for_real(Handler handler)
{
    static void *cache;
    Handler (*install)(Handler) = cache ? cache : pw_shim_find(&cache, libraries()->core, INSTALL_HANDLER);
    return install(handler);
}

static void handle(int type, const LogContext *context, const void *message)
{
    /* A snapshot repeats the drawing that the program has done, and what that has logged. */
    if (type != FATAL_MESSAGE && probe->is_reading()) {
        return;
    }
    char *text = type == CRITICAL_MESSAGE || type == FATAL_MESSAGE ? probe->copy_text(message) : NULL;
    if (text && type == CRITICAL_MESSAGE) {
        gboolean named = context->category && strcmp(context->category, "default") != 0;
        pw_shim_notify(&(PwShimNotice){.domain = named ? context->category : "Qt", .message = text});
    } else if (text) {
        dprintf(2, "\n" PW_LAST_WORDS "%s\n", text);
    }
    free(text);
    Handler next = program_handler;
    next(type, context, message);
}

PW_EXPORT Handler pw_shim_install_qt_handler(Handler handler) __asm__(INSTALL_HANDLER);
Handler pw_shim_install_qt_handler(Handler handler)
{
    return default_handler ? atomic_exchange(&program_handler, handler ? handler : default_handler)
                           : install_for_real(handler);
}

static void watch_messages(void)
{
    if (!default_handler) {
        program_handler = install_for_real(NULL);
        default_handler = install_for_real(handle);
    }
}

#ifdef __x86_64__
static void *note_elision(const void *whole, void *shown)
{
    if (probe) {
        probe->note_elision(whole, shown);
    }
    return shown;
}

/* Here the address for a returned object is passed like a first argument, so that C can pass it on. */
PW_EXPORT void *pw_shim_elide(void *shown, const void *metrics, const void *whole, int mode, int width,
                              int flags) __asm__(ELIDE);
void *pw_shim_elide(void *shown, const void *metrics, const void *whole, int mode, int width, int flags)
{
    static void *cache;
    __typeof__(pw_shim_elide) *real = cache ? cache : pw_shim_find(&cache, libraries()->gui, ELIDE);
    return note_elision(whole, real(shown, metrics, whole, mode, width, flags));
}

PW_EXPORT void *pw_shim_elide_finely(void *shown, const void *metrics, const void *whole, int mode,
                                     double width, int flags) __asm__(ELIDE_FINELY);
void *pw_shim_elide_finely(void *shown, const void *metrics, const void *whole, int mode, double width,
                           int flags)
{
    static void *cache;
    __typeof__(pw_shim_elide_finely) *real =
        cache ? cache : pw_shim_find(&cache, libraries()->gui, ELIDE_FINELY);
    return note_elision(whole, real(shown, metrics, whole, mode, width, flags));
}
#endif

static void start(const Libraries *qt, xcb_connection_t *connection)
{
    /* Loading the library of widgets for it could mix two copies of Qt. */
    if (!is_loaded(qt->widgets)) {
        snprintf(refusal, sizeof refusal, "the program uses Qt without its widgets");
        return;
    }
    void *module = pw_shim_open_probe(qt->probe);
    __typeof__(pw_qt_probe) *entry = module ? dlsym(module, "pw_qt_probe") : NULL;
    if (!entry) {
        const char *cause = dlerror();
        snprintf(refusal, sizeof refusal, "it cannot be loaded with the program's Qt: %s",
                 cause ? cause : "");
        return;
    }
    const char *reason = entry()->start(connection);
    if (reason) {
        snprintf(refusal, sizeof refusal, "%s", reason);
    } else {
        probe = entry();
        watch_messages();
    }
}

/* Qt comes here, through Xlib or not, just before it loads its generic plug-ins. */
PW_EXPORT xcb_connection_t *xcb_connect(const char *displayname, int *screenp)
{
    xcb_connection_t *connection = PW_REAL(XCB, xcb_connect)(displayname, screenp);
    for (size_t i = 0; i < G_N_ELEMENTS(versions) && pw_shim_has_runner(); i++) {
        if (is_loaded(versions[i].platform)) {
            start(&versions[i], connection);
            pw_shim_watch_python();
            break;
        }
    }
    return connection;
}

/* A helper process that shows nothing needs no probe, and is not worth a word. */
PW_EXPORT xcb_void_cookie_t xcb_map_window(xcb_connection_t *c, xcb_window_t window)
{
    if (*refusal) {
        pw_shim_decline(refusal);
        *refusal = '\0';
    }
    return PW_REAL(XCB, xcb_map_window)(c, window);
}
