/* Keeping count of a snapshot's widget records. */
#include "capture/probes/gtk/tree.h"

void pw_tree_init(PwTree *tree, PwWriter *writer)
{
    *tree = (PwTree){.writer = writer,
                     .records = g_array_new(FALSE, FALSE, sizeof(PwRecord)),
                     .numbers = g_hash_table_new(NULL, NULL),
                     .places = g_hash_table_new_full(NULL, NULL, NULL, g_free),
                     .windows = g_ptr_array_new_with_free_func(g_object_unref),
                     .scratch = g_ptr_array_new_with_free_func(g_free)};
}

void pw_tree_clear(PwTree *tree)
{
    g_array_unref(tree->records);
    g_hash_table_unref(tree->numbers);
    g_hash_table_unref(tree->places);
    g_ptr_array_unref(tree->windows);
    g_ptr_array_unref(tree->scratch);
}

const char *pw_tree_keep(PwTree *tree, char *text)
{
    g_ptr_array_add(tree->scratch, text);
    return text;
}

int pw_tree_add(PwTree *tree, const PwNode *node)
{
    pw_writer_widget(tree->writer, node);
    g_ptr_array_set_size(tree->scratch, 0);
    PwRecord record = {node->widget.box, node->widget.parent, node->traits};
    g_array_append_val(tree->records, record);
    return (int)tree->records->len - 1;
}

void pw_tree_set_number(PwTree *tree, GtkWidget *widget, int number)
{
    g_hash_table_insert(tree->numbers, widget, GINT_TO_POINTER(number + 1));
}

int pw_tree_number(const PwTree *tree, GtkWidget *widget)
{
    int found = 0;
    for (; widget && !found; widget = gtk_widget_get_parent(widget)) {
        found = GPOINTER_TO_INT(g_hash_table_lookup(tree->numbers, widget));
    }
    return found ? found - 1 : PW_NO_WIDGET;
}

/* An address is used again once its widget is gone, so each gets a number instead. */
guint64 pw_widget_handle(GtkWidget *widget)
{
    static GQuark key;
    static guint last;
    if (!key) {
        key = g_quark_from_static_string("panewalk-handle");
    }
    guint handle = GPOINTER_TO_UINT(g_object_get_qdata(G_OBJECT(widget), key));
    if (!handle) {
        handle = ++last;
        g_object_set_qdata(G_OBJECT(widget), key, GUINT_TO_POINTER(handle));
    }
    return handle;
}
