#include "solver/syntax.h"

#include "solver/query.h"

static void node_free(gpointer data)
{
    PwNode *node = data;
    if (node->binders) {
        g_ptr_array_unref(node->binders->variables);
        pw_query_free(node->binders->witnesses);
        pw_query_free(node->binders->subjects);
        g_free(node->binders);
    }
    g_clear_pointer(&node->regex, g_regex_unref);
    g_free(node);
}

static void definition_free(gpointer data)
{
    PwDefinition *definition = data;
    g_ptr_array_unref(definition->conditions);
    g_ptr_array_unref(definition->variables);
    g_array_unref(definition->fields);
    g_ptr_array_unref(definition->alternatives);
    g_free(definition);
}

static void file_free(gpointer data)
{
    PwFile *file = data;
    g_free(file->source.path);
    g_free(file->source.text);
    g_free(file->real_path);
    g_array_unref(file->imports);
    g_clear_pointer(&file->visible, g_ptr_array_unref);
    g_hash_table_unref(file->definitions);
    g_free(file);
}

PwSpecs *pw_specs_new(void)
{
    PwSpecs *specs = g_new0(PwSpecs, 1);
    specs->files = g_ptr_array_new_with_free_func(file_free);
    specs->definitions = g_ptr_array_new_with_free_func(definition_free);
    specs->nodes = g_ptr_array_new_with_free_func(node_free);
    specs->onces = g_ptr_array_new();
    specs->strings = g_string_chunk_new(4096);
    return specs;
}

void pw_specs_free(PwSpecs *specs)
{
    if (specs) {
        g_ptr_array_unref(specs->onces);
        g_ptr_array_unref(specs->nodes);
        g_ptr_array_unref(specs->definitions);
        g_ptr_array_unref(specs->files);
        g_string_chunk_free(specs->strings);
        g_free(specs);
    }
}

PwFile *pw_file_new(PwSpecs *specs, const char *path, char *text_taken)
{
    PwFile *file = g_new0(PwFile, 1);
    file->source.path = g_strdup(path);
    file->source.text = text_taken;
    file->imports = g_array_new(FALSE, FALSE, sizeof(PwImport));
    file->definitions = g_hash_table_new(g_str_hash, g_str_equal);
    g_ptr_array_add(specs->files, file);
    return file;
}

PwDefinition *pw_definition_new(PwSpecs *specs, const PwFile *file, PwSpecKind kind, const char *name,
                                PwSpan span)
{
    PwDefinition *definition = g_new0(PwDefinition, 1);
    definition->spec = (PwSpec){.kind = kind,
                                .name = name,
                                .title = "",
                                .path = file->source.path,
                                .line = span.line,
                                .imported = file->imported};
    definition->index = specs->definitions->len;
    definition->file = file;
    definition->span = span;
    definition->conditions = g_ptr_array_new();
    definition->variables = g_ptr_array_new_with_free_func(g_free);
    definition->fields = g_array_new(FALSE, FALSE, sizeof(PwField));
    definition->alternatives = g_ptr_array_new_with_free_func((GDestroyNotify)pw_query_free);
    g_ptr_array_add(specs->definitions, definition);
    return definition;
}

PwNode *pw_node_new(PwSpecs *specs, PwOp op, PwNode *left, PwNode *right)
{
    PwNode *node = g_new0(PwNode, 1);
    node->op = op;
    node->left = left;
    node->right = right;
    node->height = 1 + MAX(left ? left->height : 0, right ? right->height : 0);
    g_ptr_array_add(specs->nodes, node);
    return node;
}
