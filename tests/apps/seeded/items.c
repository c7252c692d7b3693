/* The Items page and the List menu: a table with a filter and a context menu. */
#include "editor.h"

#include <string.h>

#define MOST_ROWS 12

static GtkWidget *table, *filter_entry;
static GtkListStore *store;
static GtkTreeRowReference *copied;

static int count_rows(void)
{
    return gtk_tree_model_iter_n_children(GTK_TREE_MODEL(store), NULL);
}

static GtkTreeSelection *selection(void)
{
    return gtk_tree_view_get_selection(GTK_TREE_VIEW(table));
}

/* The selected row, or else the first. */
static gboolean get_current(GtkTreeIter *row)
{
    return gtk_tree_selection_get_selected(selection(), NULL, row) ||
           gtk_tree_model_get_iter_first(GTK_TREE_MODEL(store), row);
}

static char *text_of(GtkTreeIter *row)
{
    char *text = NULL;
    gtk_tree_model_get(GTK_TREE_MODEL(store), row, 0, &text, -1);
    return text;
}

static void append_row(const char *text)
{
    if (count_rows() == MOST_ROWS) {
        kit_say("The list is full");
        return;
    }
    gtk_list_store_insert_with_values(store, NULL, -1, 0, text, -1);
    note_edit("Item added");
}

static void on_add_item(void)
{
    g_autofree char *text = g_strdup_printf("Item %d", count_rows() + 1);
    append_row(text);
}

static void remove_row(GtkTreeIter *row)
{
    gboolean has_next = gtk_list_store_remove(store, row);
    if (!has_next && in_expert_mode() && armed("row_in_mode")) {
        /* Expert mode renumbers the index from the next row on, and the last row has none. */
        KIT_CRASH();
    }
}

static void on_remove_item(void)
{
    GtkTreeIter row;
    if (gtk_tree_selection_get_selected(selection(), NULL, &row)) {
        remove_row(&row);
        note_edit("Item removed");
    }
}

static void on_copy_item(void)
{
    GtkTreeIter row;
    if (get_current(&row)) {
        g_autoptr(GtkTreePath) path = gtk_tree_model_get_path(GTK_TREE_MODEL(store), &row);
        gtk_tree_row_reference_free(copied);
        copied = gtk_tree_row_reference_new(GTK_TREE_MODEL(store), path);
        kit_say("Item copied");
    }
}

static void on_paste_item(void)
{
    g_autoptr(GtkTreePath) path = copied ? gtk_tree_row_reference_get_path(copied) : NULL;
    if (copied && !path && armed("triple")) {
        /* The clipboard points at a row that is gone. */
        KIT_CRASH();
    }
    GtkTreeIter row;
    if (!path || !gtk_tree_model_get_iter(GTK_TREE_MODEL(store), &row, path)) {
        kit_say("Nothing to paste");
        return;
    }
    g_autofree char *text = text_of(&row);
    append_row(text);
}

static void on_clear_items(void)
{
    gtk_list_store_clear(store);
    note_edit("List cleared");
}

static void move_current(gboolean (*step)(GtkTreeModel *, GtkTreeIter *), gboolean unchecked)
{
    GtkTreeIter row;
    if (!get_current(&row)) {
        return;
    }
    GtkTreeIter neighbour = row;
    if (step(GTK_TREE_MODEL(store), &neighbour) || unchecked) {
        gtk_list_store_swap(store, &row, &neighbour);
        note_edit("Item moved");
    }
}

static void on_move_up(void)
{
    /* The first row has no neighbour above it. */
    move_current(gtk_tree_model_iter_previous, armed("context_menu"));
}

static void on_move_down(void)
{
    move_current(gtk_tree_model_iter_next, FALSE);
}

static void select_first_match(const char *word)
{
    GtkTreeModel *model = GTK_TREE_MODEL(store);
    GtkTreeIter row;
    for (gboolean more = gtk_tree_model_get_iter_first(model, &row); more;
         more = gtk_tree_model_iter_next(model, &row)) {
        g_autofree char *text = text_of(&row);
        if (strstr(text, word)) {
            gtk_tree_selection_select_iter(selection(), &row);
            kit_say("Filtered");
            return;
        }
    }
    kit_say("No item matches");
}

static void on_filter(void)
{
    const char *query = gtk_entry_get_text(GTK_ENTRY(filter_entry));
    const char *quote = strpbrk(query, "'\"");
    if (!quote) {
        select_first_match(query);
        return;
    }
    const char *closing = strchr(quote + 1, *quote);
    if (!closing) {
        if (armed("lone_quote")) {
            KIT_CRASH();
        }
        kit_say("A quote is not closed");
        return;
    }
    g_autofree char *phrase = g_strndup(quote + 1, (gsize)(closing - quote - 1));
    select_first_match(phrase);
}

void add_items_part(void)
{
    GtkWidget *page = kit_tab(frame.notebook, "_Items");
    filter_entry = kit_entry(page, "_Query");
    kit_button(gtk_widget_get_parent(filter_entry), "A_pply", on_filter);
    table = kit_list(page, "Item list", "Item", 4);
    store = GTK_LIST_STORE(gtk_tree_view_get_model(GTK_TREE_VIEW(table)));
    GtkWidget *row = kit_row(page);
    kit_button(row, "_Add", on_add_item);
    kit_button(row, "Re_move", on_remove_item);

    GtkWidget *context = kit_context_menu(table);
    kit_item(context, "Move _Up", on_move_up);
    kit_item(context, "Move _Down", on_move_down);
    kit_item(context, "_Remove Item", on_remove_item);

    kit_item(frame.list, "_Add Item", on_add_item);
    kit_item(frame.list, "_Copy Item", on_copy_item);
    kit_item(frame.list, "_Paste Item", on_paste_item);
    kit_separator(frame.list);
    kit_item(frame.list, "C_lear List", on_clear_items);
}
