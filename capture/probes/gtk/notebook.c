/* A notebook as a list of tabs, each of which holds its page. */
#include "capture/probes/gtk/tree.h"

#define TAB_HANDLE (G_GUINT64_CONSTANT(1) << 31)

static void visit_tab(PwTree *tree, GtkNotebook *notebook, GtkWidget *page, PwContext context)
{
    GtkWidget *handle = pw_notebook_tab(notebook, page);
    if (handle && gtk_notebook_get_show_tabs(notebook) && gtk_widget_get_visible(page)) {
        GtkLabel *label = pw_widget_find_label(handle);
        PwNode node = {.widget = {.role = PW_ROLE_TAB, .parent = context.parent}};
        /* A tab that does not fit into the row is unmapped, and stays without a box. */
        if (gtk_widget_get_mapped(handle)) {
            pw_tree_locate(tree,
                           label && gtk_widget_get_mapped(GTK_WIDGET(label)) ? GTK_WIDGET(label) : handle,
                           context.clip, &node);
        }
        node.widget.handle = pw_widget_handle(page) | TAB_HANDLE;
        node.widget.name = label ? gtk_label_get_text(label) : NULL;
        node.widget.mnemonic = pw_widget_mnemonic(tree, label);
        char *tooltip = NULL;
        g_object_get(handle, "tooltip-text", &tooltip, NULL);
        node.widget.tooltip = pw_tree_keep(tree, tooltip);
        node.widget.class_name = G_OBJECT_TYPE_NAME(handle);
        node.widget.flags = (gtk_widget_is_sensitive(GTK_WIDGET(notebook)) ? PW_WIDGET_ENABLED : 0) |
                            (gtk_widget_get_mapped(page) ? PW_WIDGET_SELECTED : 0) |
                            (context.stock ? PW_WIDGET_STOCK : 0);
        node.traits = gtk_notebook_get_scrollable(notebook) ? PW_TRAIT_PANS_X | PW_TRAIT_PANS_Y : 0;
        context.parent = pw_tree_add(tree, &node);
        pw_tree_set_number(tree, handle, context.parent);
        pw_tree_visit_controls(tree, handle, context);
    }
    pw_tree_visit(tree, page, context);
}

void pw_notebook_visit(PwTree *tree, GtkNotebook *notebook, PwContext context)
{
    for (int i = 0, count = gtk_notebook_get_n_pages(notebook); i < count; i++) {
        visit_tab(tree, notebook, gtk_notebook_get_nth_page(notebook, i), context);
    }
    pw_tree_visit(tree, gtk_notebook_get_action_widget(notebook, GTK_PACK_START), context);
    pw_tree_visit(tree, gtk_notebook_get_action_widget(notebook, GTK_PACK_END), context);
}
