/* The examples in the manual, for tests that hold them true. */
#pragma once

#include <glib.h>
#include <string.h>

/* The text of the file `page` under docs/. */
static inline char *doc_page(const char *page)
{
    g_autofree char *path = g_build_filename(PW_SOURCE_DIR, "docs", page, NULL);
    char *text = NULL;
    g_assert_true(g_file_get_contents(path, &text, NULL, NULL));
    return text;
}

/* The blocks (char *) of `page` that are fenced as `language`. There must be one at least. */
static inline GPtrArray *doc_examples(const char *page, const char *language)
{
    g_autofree char *text = doc_page(page);
    g_auto(GStrv) parts = g_strsplit(text, "```", -1);
    g_autofree char *heading = g_strconcat(language, "\n", NULL);
    GPtrArray *examples = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 1; i < g_strv_length(parts); i += 2) {
        if (g_str_has_prefix(parts[i], heading)) {
            g_ptr_array_add(examples, g_strdup(parts[i] + strlen(heading)));
        }
    }
    g_assert_cmpuint(examples->len, >, 0);
    return examples;
}

/* Fails unless the text `page` has `name` as code. */
static inline void doc_assert_names(const char *page, const char *name)
{
    g_autofree char *code = g_strdup_printf("`%s`", name);
    if (!strstr(page, code)) {
        g_test_fail_printf("the manual does not name %s", code);
    }
}
