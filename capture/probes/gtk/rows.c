/* The rows of tree views, icon views and combo boxes. They are no widgets: cell renderers are set to each in
 * turn, as they are for drawing it. Only the rows in view are read. */
#include "capture/probes/gtk/tree.h"

typedef struct {
    GtkTreeModel *model;
    GtkTreePath *before; /* count only what is above this row, or NULL */
    int rows;
} Count;

static void count_children(GtkTreeView *view G_GNUC_UNUSED, GtkTreePath *path, gpointer data)
{
    Count *count = data;
    GtkTreeIter row;
    if ((!count->before || (gtk_tree_path_compare(path, count->before) < 0 &&
                            !gtk_tree_path_is_ancestor(path, count->before))) &&
        gtk_tree_model_get_iter(count->model, &row, path)) {
        count->rows += gtk_tree_model_iter_n_children(count->model, &row);
    }
}

/* The rows that expanded rows add: all, or those of the branches that end above `before`. */
static int count_expanded(GtkTreeView *view, GtkTreePath *before)
{
    Count count = {gtk_tree_view_get_model(view), before, 0};
    if (!(gtk_tree_model_get_flags(count.model) & GTK_TREE_MODEL_LIST_ONLY)) {
        gtk_tree_view_map_expanded_rows(view, count_children, &count);
    }
    return count.rows;
}

int pw_rows_count(GtkWidget *view)
{
    g_autoptr(GtkTreeModel) model = NULL;
    g_object_get(view, "model", &model, NULL);
    if (!model) {
        return 0;
    }
    return gtk_tree_model_iter_n_children(model, NULL) +
           (GTK_IS_TREE_VIEW(view) ? count_expanded(GTK_TREE_VIEW(view), NULL) : 0);
}

/* Reads what the renderers of `layout` are set to. */
static void read_renderers(PwTree *tree, gpointer layout, PwWidget *cell)
{
    GString *name = g_string_new(NULL);
    g_autoptr(GList) renderers = gtk_cell_layout_get_cells(layout);
    for (GList *item = renderers; item; item = item->next) {
        if (!gtk_cell_renderer_get_visible(item->data)) {
            continue;
        }
        if (GTK_IS_CELL_RENDERER_TEXT(item->data)) {
            g_autofree char *text = NULL;
            g_object_get(item->data, "text", &text, NULL);
            if (text && *text) {
                g_string_append(g_string_append(name, name->len ? " " : ""), text);
            }
        } else if (GTK_IS_CELL_RENDERER_TOGGLE(item->data)) {
            cell->flags |= PW_WIDGET_CHECKABLE |
                           (gtk_cell_renderer_toggle_get_active(item->data) ? PW_WIDGET_CHECKED : 0);
        }
        cell->class_name = G_OBJECT_TYPE_NAME(item->data);
    }
    cell->name = pw_tree_keep(tree, g_string_free(name, FALSE));
}

static void read_row(PwTree *tree, gpointer layout, GtkTreeModel *model, GtkTreeIter *row, PwWidget *cell)
{
    gtk_cell_area_apply_attributes(gtk_cell_layout_get_area(layout), model, row, FALSE, FALSE);
    read_renderers(tree, layout, cell);
}

const char *pw_rows_choice(PwTree *tree, GtkComboBox *combo)
{
#if GTK_MAJOR_VERSION == 3
    GtkWidget *child = gtk_bin_get_child(GTK_BIN(combo));
#else
    GtkWidget *child = gtk_combo_box_get_child(combo);
#endif
    if (GTK_IS_ENTRY(child)) {
        return gtk_entry_buffer_get_text(gtk_entry_get_buffer(GTK_ENTRY(child)));
    }
    GtkTreeIter row;
    PwWidget choice = {0};
    if (gtk_combo_box_get_active_iter(combo, &row)) {
        read_row(tree, combo, gtk_combo_box_get_model(combo), &row, &choice);
    }
    return choice.name;
}

const char *pw_rows_shown(PwTree *tree, GtkCellView *view)
{
    g_autoptr(GtkTreePath) path = gtk_cell_view_get_displayed_row(view);
    GtkTreeIter row;
    PwWidget shown = {0};
    if (path && gtk_tree_model_get_iter(gtk_cell_view_get_model(view), &row, path)) {
        read_row(tree, view, gtk_cell_view_get_model(view), &row, &shown);
    }
    return shown.name;
}

/* `area` is relative to `origin`. */
static PwNode new_cell(const PwNode *table, int number, const PwPlace *origin, GdkRectangle area, int row)
{
    area.x += origin->box.x;
    area.y += origin->box.y;
    GdkRectangle clip = {(int)table->widget.clip.x, (int)table->widget.clip.y, (int)table->widget.clip.width,
                         (int)table->widget.clip.height};
    gdk_rectangle_intersect(&clip, &origin->clip, &clip);
    return (PwNode){.traits = PW_TRAIT_PART,
                    .widget = {.role = PW_ROLE_CELL,
                               .parent = number,
                               .flags = table->widget.flags & (PW_WIDGET_ENABLED | PW_WIDGET_STOCK),
                               .box = pw_box_from_rectangle(area),
                               .clip = pw_box_from_rectangle(clip),
                               .row = row}};
}

static guint64 cell_handle(const PwNode *table, const PwWidget *cell)
{
    return table->widget.handle | ((guint64)cell->row * 256 + (guint64)cell->column + 1) << 32;
}

static void write_row(PwTree *tree, GtkTreeView *view, const PwNode *table, int number, GtkTreePath *path,
                      int index)
{
    GtkTreeModel *model = gtk_tree_view_get_model(view);
    GtkTreeIter row;
    if (!gtk_tree_model_get_iter(model, &row, path)) {
        return;
    }
    PwPlace origin = pw_rows_place(tree, GTK_WIDGET(view));
    gboolean expandable = gtk_tree_model_iter_has_child(model, &row);
    gboolean expanded = expandable && gtk_tree_view_row_expanded(view, path);
    gboolean selected = gtk_tree_selection_path_is_selected(gtk_tree_view_get_selection(view), path);
    g_autoptr(GList) columns = gtk_tree_view_get_columns(view);
    int position = 0;
    for (GList *item = columns; item; item = item->next) {
        if (!gtk_tree_view_column_get_visible(item->data)) {
            continue;
        }
        GdkRectangle area;
        gtk_tree_view_get_cell_area(view, path, item->data, &area);
        PwNode cell = new_cell(table, number, &origin, area, index);
        gtk_tree_view_column_cell_set_cell_data(item->data, model, &row, expandable, expanded);
        read_renderers(tree, item->data, &cell.widget);
        cell.widget.column = position++;
        cell.widget.handle = cell_handle(table, &cell.widget);
        cell.widget.flags |= selected ? PW_WIDGET_SELECTED : 0;
        if (expandable && item->data == gtk_tree_view_get_expander_column(view)) {
            cell.widget.flags |= PW_WIDGET_EXPANDABLE | (expanded ? PW_WIDGET_EXPANDED : 0);
        }
        pw_tree_add(tree, &cell);
    }
}

/* Moves `path` to the row that is shown below it. */
static gboolean step_down(GtkTreeView *view, GtkTreePath *path)
{
    if (gtk_tree_view_row_expanded(view, path)) {
        gtk_tree_path_down(path);
        return TRUE;
    }
    do {
        GtkTreeIter row;
        gtk_tree_path_next(path);
        if (gtk_tree_model_get_iter(gtk_tree_view_get_model(view), &row, path)) {
            return TRUE;
        }
    } while (gtk_tree_path_get_depth(path) > 1 && gtk_tree_path_up(path));
    return FALSE;
}

static void write_tree_view(PwTree *tree, GtkTreeView *view, const PwNode *table, int number)
{
    g_autoptr(GtkTreePath) path = NULL;
    g_autoptr(GtkTreePath) last = NULL;
    if (!gtk_tree_view_get_model(view) || !gtk_tree_view_get_visible_range(view, &path, &last)) {
        return;
    }
    int index = count_expanded(view, path) - 1;
    for (int depth = 0; depth < gtk_tree_path_get_depth(path); depth++) {
        index += gtk_tree_path_get_indices(path)[depth] + 1;
    }
    /* In a viewport a tree view is as tall as all its rows, and takes them all to be in view. */
    int top = (int)table->widget.clip.y - pw_rows_place(tree, GTK_WIDGET(view)).box.y;
    do {
        GdkRectangle area;
        gtk_tree_view_get_background_area(view, path, NULL, &area);
        if (area.y >= top + table->widget.clip.height) {
            break;
        }
        if (area.y + area.height > top) {
            write_row(tree, view, table, number, path, index);
        }
        index++;
    } while (gtk_tree_path_compare(path, last) < 0 && step_down(view, path));
}

static void write_icon_view(PwTree *tree, GtkIconView *view, const PwNode *table, int number)
{
    g_autoptr(GtkTreePath) path = NULL;
    g_autoptr(GtkTreePath) last = NULL;
    GtkTreeModel *model = gtk_icon_view_get_model(view);
    if (!model || !gtk_icon_view_get_visible_range(view, &path, &last) || !path || !last) {
        return;
    }
    PwPlace origin = pw_rows_place(tree, GTK_WIDGET(view));
    for (; gtk_tree_path_compare(path, last) <= 0; gtk_tree_path_next(path)) {
        GtkTreeIter row;
        GdkRectangle area;
        if (gtk_tree_model_get_iter(model, &row, path) &&
            gtk_icon_view_get_cell_rect(view, path, NULL, &area)) {
            PwNode item = new_cell(table, number, &origin, area, gtk_tree_path_get_indices(path)[0]);
            read_row(tree, view, model, &row, &item.widget);
            item.widget.role = PW_ROLE_LISTITEM;
            item.widget.handle = cell_handle(table, &item.widget);
            item.widget.flags |= gtk_icon_view_path_is_selected(view, path) ? PW_WIDGET_SELECTED : 0;
            pw_tree_add(tree, &item);
        }
    }
}

void pw_rows_write(PwTree *tree, GtkWidget *view, const PwNode *table, int number)
{
    if (GTK_IS_TREE_VIEW(view)) {
        write_tree_view(tree, GTK_TREE_VIEW(view), table, number);
    } else {
        write_icon_view(tree, GTK_ICON_VIEW(view), table, number);
    }
}
