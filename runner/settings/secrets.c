#include "runner/settings/secrets.h"

#include "base/error.h"

#include <string.h>

/* Shorter values, such as "true" or "main", turn up in texts by chance. */
#define MIN_SECRET 6
#define MIN_OTHER 12

static gboolean is_path(const char *value)
{
    return (*value == '/' || g_str_has_prefix(value, "./")) && g_file_test(value, G_FILE_TEST_EXISTS);
}

gboolean pw_secret_is_likely(const char *name, const char *value)
{
    static const char names[] = "TOKEN|SECRET|PASSW|PASSPHRASE|CREDENTIAL|COOKIE|APIKEY|"
                                "(^|_)(KEY|PASS|PAT|PIN|AUTH|AUTHORIZATION|DSN|JWT)(_|$)|_PWD$";
    return (g_regex_match_simple(names, name, G_REGEX_CASELESS | G_REGEX_RAW, 0) && !is_path(value)) ||
           g_regex_match_simple("://[^/@\\s]+:[^/@\\s]+@", value, G_REGEX_RAW, 0);
}

static gboolean must_hide(const char *name, const char *value, gboolean strict)
{
    if (pw_secret_is_likely(name, value)) {
        return TRUE;
    }
    return strict && strlen(value) >= MIN_OTHER && *value != '/' && !is_path(value) &&
           !g_str_has_prefix(name, "LANG") && !g_str_has_prefix(name, "LC_");
}

/* The variable to hide whose value is the longest that `text` starts with, or NULL. */
static const char *variable_at(const char *text, char **names, gboolean strict)
{
    const char *found = NULL;
    gsize longest = MIN_SECRET - 1;
    for (char **name = names; *name; name++) {
        const char *value = g_getenv(*name);
        if (value && *value == *text && strlen(value) > longest && g_str_has_prefix(text, value) &&
            must_hide(*name, value, strict)) {
            found = *name;
            longest = strlen(value);
        }
    }
    return found;
}

char *pw_secrets_hide(const char *text, gboolean strict)
{
    g_auto(GStrv) names = g_listenv();
    GString *out = g_string_new(NULL);
    while (*text) {
        const char *name = variable_at(text, names, strict);
        if (name) {
            g_string_append_printf(out, "{env:%s}", name);
            text += strlen(g_getenv(name));
        } else {
            g_string_append_c(out, *text++);
        }
    }
    return g_string_free(out, FALSE);
}

char *pw_secrets_restore(const char *text, GError **error)
{
    static const char opening[] = "{env:";
    g_autoptr(GString) out = g_string_new(NULL);
    for (const char *start; (start = strstr(text, opening)) && strchr(start, '}');) {
        const char *end = strchr(start, '}');
        g_autofree char *name = g_strndup(start + strlen(opening), end - start - strlen(opening));
        if (!g_getenv(name)) {
            pw_error_set(error, PW_ERROR_INPUT,
                         "the value of %s was kept out of this file; set that variable, and play it again",
                         name);
            return NULL;
        }
        g_string_append(g_string_append_len(out, text, start - text), g_getenv(name));
        text = end + 1;
    }
    return g_string_free(g_string_append(g_steal_pointer(&out), text), FALSE);
}
