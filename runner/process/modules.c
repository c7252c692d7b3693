#include "runner/process/modules.h"

#define SHORTEST_TELLING_NAME 3

static gboolean starts_with_any(const char *text, const char *const *prefixes)
{
    while (*prefixes && !g_str_has_prefix(text, *prefixes)) {
        prefixes++;
    }
    return *prefixes != NULL;
}

static gboolean holds_any(const char *text, const char *const *parts)
{
    while (*parts && !strstr(text, *parts)) {
        parts++;
    }
    return *parts != NULL;
}

gboolean pw_module_is_own(const char *module, const char *program)
{
    static const char *const system[] = {"/usr/lib/", "/usr/lib32/", "/usr/lib64/", "/lib/",
                                         "/lib32/",   "/lib64/",     NULL};
    static const char *const foreign[] = {
        "ld-linux",  "libc.so",  "libm.so",     "libstdc++.", "libgcc_s.",    "libasan.",
        "libubsan.", "libtsan.", "libclang_rt", "libffi.",    "libglib-",     "libgobject-",
        "libgio-",   "libgtk-",  "libgdk",      "libpango",   "libcairo",     "libatk-",
        "libatspi.", "libQt",    "libX",        "libxcb",     "libpanewalk-", NULL};
    if (g_str_equal(module, program)) {
        return TRUE;
    }
    g_autofree char *name = g_path_get_basename(module);
    if (*module != '/' || starts_with_any(name, foreign)) {
        return FALSE;
    }
    g_autofree char *program_name = g_path_get_basename(program);
    g_autofree char *folder = g_strconcat("/", program_name, "/", NULL);
    g_autofree char *library = g_strconcat("lib", program_name, NULL);
    gboolean named = strlen(program_name) >= SHORTEST_TELLING_NAME &&
                     (strstr(module, folder) || g_str_has_prefix(name, library));
    return named || !starts_with_any(module, system);
}

gboolean pw_maps_show_windows(const char *maps)
{
    return holds_any(maps, (const char *[]){"/libxcb.so", "/libX11.so", NULL});
}

gboolean pw_maps_handle_faults(const char *maps)
{
    return holds_any(maps, (const char *[]){"/libjvm.so", "/libcoreclr.so", "/libmono", "/mono-sgen", NULL});
}

char *pw_maps_file_at(const char *maps, guint64 address)
{
    for (const char *line = maps; *line; line += *line == '\n') {
        char *rest = NULL;
        guint64 start = g_ascii_strtoull(line, &rest, 16);
        guint64 end = *rest == '-' ? g_ascii_strtoull(rest + 1, NULL, 16) : 0;
        const char *path = line + strcspn(line, "/\n");
        line = path + strcspn(path, "\n");
        if (start <= address && address < end) {
            return g_strndup(path, line - path);
        }
    }
    return NULL;
}
