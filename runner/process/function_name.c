#include "runner/process/function_name.h"

#include "base/spelling.h"

#include <string.h>

#define WORD "[\\w$]"
#define BRACKETS "(?<angles><(?:[^<>]|(?&angles))*>)"
#define OPERATOR "operator\\s*(?:\\(\\)|[^\\w\\s(]+|\\s\\w+)"
#define PART "(?>" OPERATOR "|~?" WORD "+(?&angles)?)"

/* What the source does not have, or has differently. */
#define DECORATION "\\(anonymous namespace\\)::|\\[abi:\\w+\\]"

static char *without(const char *pattern, const char *text)
{
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
    char *rest = g_regex_replace_literal(regex, text, -1, 0, "", 0, NULL);
    return rest ? rest : g_strdup(text);
}

/* Cuts `list` at the commas that are outside brackets. */
static char **split_parameters(const char *list)
{
    g_autoptr(GStrvBuilder) parameters = g_strv_builder_new();
    int depth = 0;
    for (const char *at = list, *start = list; *start; at++) {
        depth += (*at == '<' || *at == '(') - (*at == '>' || *at == ')');
        if (!*at || (*at == ',' && depth == 0)) {
            g_autofree char *parameter = g_strstrip(g_strndup(start, at - start));
            if (*parameter && !g_str_equal(parameter, "void")) {
                g_strv_builder_add(parameters, parameter);
            }
            start = at + (*at != '\0');
        }
    }
    return g_strv_builder_end(parameters);
}

static char *group(const GMatchInfo *match, const char *name)
{
    char *text = g_match_info_fetch_named(match, name);
    return text ? text : g_strdup("");
}

PwFunctionName *pw_function_name_parse(const char *text)
{
    static GRegex *form;
    if (g_once_init_enter(&form)) {
        g_once_init_leave(&form, g_regex_new("^(?(DEFINE)" BRACKETS
                                             ")(?:(?<module>(?:lib|[^\\s:().]*\\.)[^\\s:()]*):(?!:)\\s*)?"
                                             "(?:[^()]*?[\\s*&]){0,1}?(?:::)?"
                                             "(?<name>(?:(?<outer>" PART ")(?:::|\\.))*(?<last>" PART "))"
                                             "\\s*(?:\\((?<parameters>.*)\\)[\\s\\w&]*)?;?$",
                                             0, 0, NULL));
    }
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_utf8_validate(text, -1, NULL) || !g_regex_match(form, text, 0, &match)) {
        return NULL;
    }
    g_autofree char *module = group(match, "module");
    g_autofree char *parameters = group(match, "parameters");
    g_autofree char *last = group(match, "last");
    g_autofree char *outer = group(match, "outer");
    gboolean is_operator = g_regex_match_simple("^operator\\W", last, 0, 0);
    PwFunctionName *name = g_new(PwFunctionName, 1);
    *name = (PwFunctionName){*module ? g_steal_pointer(&module) : NULL, group(match, "name"),
                             split_parameters(parameters), without("^~|<.*", is_operator ? outer : last)};
    return name;
}

void pw_function_name_free(PwFunctionName *name)
{
    if (name) {
        g_free(name->module);
        g_free(name->name);
        g_strfreev(name->parameters);
        g_free(name->identifier);
        g_free(name);
    }
}

char *pw_function_name_format(const PwFunctionName *name)
{
    g_autofree char *parameters = g_strjoinv(", ", name->parameters);
    return g_strconcat(name->module ? name->module : "", name->module ? ":" : "", name->name,
                       *parameters ? "(" : NULL, parameters, ")", NULL);
}

static guint count_stars(const char *type)
{
    guint stars = 0;
    for (; *type; type++) {
        stars += *type == '*';
    }
    return stars;
}

/* The source has a name after the type, and spells `const` and namespaces in its own way. So the two are
 * compared by the type's first word and its stars. std::string is a basic_string in a symbol. */
static gboolean is_same_type(const char *written, const char *demangled)
{
    g_autofree char *bare = without("\\b(const|volatile|struct|class|enum)\\b|\\w*::", written);
    g_autofree char *word = without("^\\W+|(?<=\\w)\\W.*", bare);
    g_autofree char *pattern = g_strconcat("^(\\w+::)*(basic_)?", word, "\\b", NULL);
    return count_stars(written) == count_stars(demangled) && g_regex_match_simple(pattern, demangled, 0, 0);
}

static gboolean has_parameters(const PwFunctionName *wanted, const PwFunctionName *actual)
{
    guint same = 0;
    while (wanted->parameters[same] && actual->parameters[same] &&
           is_same_type(wanted->parameters[same], actual->parameters[same])) {
        same++;
    }
    return !wanted->parameters[same] && (same == 0 || !actual->parameters[same]);
}

gboolean pw_function_name_matches(const PwFunctionName *name, const char *demangled, gboolean loosely)
{
    if (strstr(name->name, "operator") && !strstr(demangled, "operator")) {
        return FALSE;
    }
    g_autofree char *plain = without(DECORATION, demangled);
    /* What is local to a function, such as a lambda, has no name in the source. */
    g_autoptr(PwFunctionName) actual =
        strstr(plain, ")::") || strchr(plain, '{') ? NULL : pw_function_name_parse(plain);
    if (!actual) {
        return FALSE;
    }
    g_autofree char *whole = without(strchr(name->name, '<') ? "\\s" : "\\s|" BRACKETS, actual->name);
    g_autofree char *wanted = without("\\s", name->name);
    g_autofree char *inner = g_strconcat("::", wanted, NULL);
    /* A symbol of C says nothing of the parameters. */
    return (g_str_equal(whole, wanted) || (loosely && g_str_has_suffix(whole, inner))) &&
           (!strchr(plain, '(') || has_parameters(name, actual));
}

/* The last `count` parts of a qualified name. */
static const char *last_parts(const char *name, guint count)
{
    const char *at = name + strlen(name);
    while (at > name && !((at[-1] == '.' || at[-1] == ':') && *at != ':' && --count == 0)) {
        at--;
    }
    return at;
}

const char *pw_function_name_nearest(const PwFunctionName *name, const GPtrArray *candidates)
{
    guint parts = 1;
    while (last_parts(name->name, parts) != name->name) {
        parts++;
    }
    const char *nearest = NULL;
    guint least = G_MAXUINT;
    for (guint i = 0; i < candidates->len; i++) {
        const char *candidate = candidates->pdata[i];
        g_autofree char *plain = g_utf8_make_valid(candidate, (gssize)MAX(strcspn(candidate, "("), 1));
        /* The function's own name counts for more than its class. */
        guint distance = 2 * pw_spelling_distance(last_parts(name->name, 1), last_parts(plain, 1));
        distance +=
            distance < least && parts > 1 ? pw_spelling_distance(name->name, last_parts(plain, parts)) : 0;
        if (distance < least) {
            least = distance;
            nearest = candidate;
        }
    }
    return nearest;
}
