/* Seeing Python's uncaught exceptions. The interpreter's functions are looked up in the process, so the shim
 * needs no Python to be built and fits every CPython from 3.8 on. */
#include "capture/probes/shim/shim.h"

#include <dlfcn.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>

typedef struct Object Object;

/* CPython's PyMethodDef, which is part of its stable interface. */
typedef struct {
    const char *name;
    Object *(*function)(Object *self, Object *argument);
    int flags;
    const char *doc;
} Method;
#define ONE_ARGUMENT 0x0008

typedef int (*AuditHook)(const char *event, Object *arguments, void *data);

static struct {
    int (*is_initialized)(void);
    int (*lock)(void);
    void (*unlock)(int state);
    int (*add_audit_hook)(AuditHook hook, void *data);
    Object *(*import)(const char *module);
    Object *(*get)(Object *object, const char *attribute);
    int (*set)(Object *object, const char *attribute, Object *value);
    Object *(*item)(Object *sequence, ssize_t index);
    Object *(*call)(Object *function, const char *format, ...);
    Object *(*call_method)(Object *object, const char *method, const char *format, ...);
    Object *(*new_function)(Method *method, Object *self, Object *module);
    Object *(*new_string)(const char *text);
    Object *(*to_string)(Object *object);
    const char *(*utf8)(Object *string);
    void (*release)(Object *object);
    void (*clear_error)(void);
} python;

static gboolean find_interpreter(void)
{
    const struct {
        void *slot;
        const char *name;
    } functions[] = {
        {&python.is_initialized, "Py_IsInitialized"},
        {&python.lock, "PyGILState_Ensure"},
        {&python.unlock, "PyGILState_Release"},
        {&python.add_audit_hook, "PySys_AddAuditHook"},
        {&python.import, "PyImport_ImportModule"},
        {&python.get, "PyObject_GetAttrString"},
        {&python.set, "PyObject_SetAttrString"},
        {&python.item, "PySequence_GetItem"},
        {&python.call, "PyObject_CallFunction"},
        {&python.call_method, "PyObject_CallMethod"},
        {&python.new_function, "PyCFunction_NewEx"},
        {&python.new_string, "PyUnicode_FromString"},
        {&python.to_string, "PyObject_Str"},
        {&python.utf8, "PyUnicode_AsUTF8"},
        {&python.release, "Py_DecRef"},
        {&python.clear_error, "PyErr_Clear"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(functions); i++) {
        void *function = dlsym(RTLD_DEFAULT, functions[i].name);
        if (!function) {
            dlerror();
            return FALSE;
        }
        memcpy(functions[i].slot, &function, sizeof function);
    }
    return python.is_initialized();
}

static void release(Object **object)
{
    python.release(*object);
}
#define OWNED __attribute__((cleanup(release)))

/* A call that fails leaves an exception pending, with which the next must not be made. */
static Object *checked(Object *result)
{
    if (!result) {
        python.clear_error();
    }
    return result;
}

static Object *attribute(Object *object, const char *name)
{
    return object ? checked(python.get(object, name)) : NULL;
}

static const char *text_of(Object *string)
{
    const char *text = string ? python.utf8(string) : NULL;
    python.clear_error();
    return text ? text : "";
}

/* Names the innermost frame that is not in the standard library or in PyGObject: "Class.method (file.py:7)".
 */
static void name_own_frame(Object *module, Object *traceback, char *name, size_t size)
{
    OWNED Object *module_file = attribute(module, "__file__");
    const char *library = text_of(module_file);
    size_t library_length = strrchr(library, '/') ? (size_t)(strrchr(library, '/') - library + 1) : 0;
    OWNED Object *walk = checked(python.call_method(module, "walk_tb", "(O)", traceback));
    while (walk) {
        OWNED Object *entry = checked(python.call_method(walk, "__next__", NULL));
        if (!entry) {
            break;
        }
        OWNED Object *frame = checked(python.item(entry, 0));
        OWNED Object *number = checked(python.item(entry, 1));
        OWNED Object *line = number ? checked(python.to_string(number)) : NULL;
        OWNED Object *code = attribute(frame, "f_code");
        OWNED Object *file = attribute(code, "co_filename");
        OWNED Object *qualified = attribute(code, "co_qualname"); /* from Python 3.11 on */
        OWNED Object *plain = attribute(code, "co_name");
        const char *path = text_of(file);
        gboolean standard =
            library_length && strncmp(path, library, library_length) == 0 && !strstr(path, "-packages/");
        if (!standard && !strstr(path, "-packages/gi/") && strncmp(path, "<frozen", strlen("<frozen")) != 0) {
            snprintf(name, size, "%s (%s:%s)", text_of(qualified ? qualified : plain),
                     strrchr(path, '/') ? strrchr(path, '/') + 1 : path, text_of(line));
        }
    }
}

/* `details` holds the type, the value and the traceback, from `first` on. */
static void report(Object *details, ssize_t first)
{
    OWNED Object *type = checked(python.item(details, first));
    OWNED Object *value = checked(python.item(details, first + 1));
    OWNED Object *traceback = checked(python.item(details, first + 2));
    OWNED Object *module = checked(python.import("traceback"));
    OWNED Object *name = attribute(type, "__name__");
    const char *type_name = text_of(name);
    if (!value || !traceback || !module || strcmp(type_name, "SystemExit") == 0 ||
        strcmp(type_name, "KeyboardInterrupt") == 0) {
        return;
    }
    OWNED Object *message = checked(python.to_string(value));
    char function[512] = "";
    name_own_frame(module, traceback, function, sizeof function);
    OWNED Object *lines =
        checked(python.call_method(module, "format_exception", "OOO", type, value, traceback));
    OWNED Object *empty = checked(python.new_string(""));
    OWNED Object *joined = lines && empty ? checked(python.call_method(empty, "join", "(O)", lines)) : NULL;
    pw_shim_notify(&(PwShimNotice){TRUE, type_name, text_of(message), function, text_of(joined)});
}

/* The interpreter announces an uncaught exception before it calls sys.excepthook, whoever has set that. */
static int audit(const char *event, Object *arguments, void *data G_GNUC_UNUSED)
{
    if (strcmp(event, "sys.excepthook") == 0) {
        report(arguments, 1);
    }
    return 0;
}

static Object *on_thread_exception(Object *previous_hook, Object *details)
{
    report(details, 0);
    return python.call(previous_hook, "(O)", details);
}

/* A thread's exception is not announced, so its hook is wrapped. */
static void watch_threads(void)
{
    static Method method = {"excepthook", on_thread_exception, ONE_ARGUMENT, NULL};
    OWNED Object *threading = checked(python.import("threading"));
    OWNED Object *previous = attribute(threading, "excepthook");
    OWNED Object *hook = previous ? checked(python.new_function(&method, previous, NULL)) : NULL;
    if (hook) {
        python.set(threading, "excepthook", hook);
    }
}

void pw_shim_watch_python(void)
{
    static atomic_int tried;
    if (atomic_exchange(&tried, TRUE) || !find_interpreter()) {
        return;
    }
    int state = python.lock();
    python.add_audit_hook(audit, NULL);
    watch_threads();
    python.clear_error();
    python.unlock(state);
}
