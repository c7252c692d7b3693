/* The name of a function as a weave script gives it: [MODULE:]NAME[(PARAMETERS)], written as in the source.
 */
#pragma once

#include <glib.h>

typedef struct {
    char *module;      /* the start of a file's name, which has a dot or starts with "lib"; or NULL */
    char *name;        /* with its classes and namespaces, as far as they were given */
    char **parameters; /* empty for any */
    char *identifier;  /* what each of its symbols holds unchanged; may be "" */
} PwFunctionName;

/* NULL if `text` is no such name. A return type before it is dropped. */
PwFunctionName *pw_function_name_parse(const char *text);
void pw_function_name_free(PwFunctionName *name);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PwFunctionName, pw_function_name_free)

/* One line, which reads back as the same name. */
char *pw_function_name_format(const PwFunctionName *name);

/* Whether `demangled` is such a function. With `loosely`, `name` may leave out outer classes and namespaces.
 */
gboolean pw_function_name_matches(const PwFunctionName *name, const char *demangled, gboolean loosely);

/* The entry of `candidates` (char *), C, C++ or Java names, that is spelt most like `name`; NULL if it is
 * empty. */
const char *pw_function_name_nearest(const PwFunctionName *name, const GPtrArray *candidates);
