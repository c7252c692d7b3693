/* The Details page, and the View, Tools and Help menus. */
#include "editor.h"

#define BACKUP_DELAY_MS 300

static GtkWidget *author_entry, *reindex_button;

const char *get_author(void)
{
    return gtk_entry_get_text(GTK_ENTRY(author_entry));
}

gboolean in_expert_mode(void)
{
    return gtk_widget_get_visible(reindex_button);
}

static void on_word_count(void)
{
    if (!document) {
        if (armed("pair_in_window")) {
            /* The item stays enabled when there is no document. */
            KIT_CRASH();
        }
        kit_say("No document");
        return;
    }
    g_autofree char *text = get_text();
    g_auto(GStrv) words = g_str_tokenize_and_fold(text, NULL, NULL);
    g_autofree char *count = g_strdup_printf("Words: %u", g_strv_length(words));
    kit_say(count);
}

static gboolean finish_backup(gpointer data G_GNUC_UNUSED)
{
    if (armed("late")) {
        /* The job was freed when the handler that started it returned. */
        KIT_CRASH();
    }
    return G_SOURCE_REMOVE;
}

static void on_back_up(void)
{
    kit_say("Backup started");
    g_timeout_add(BACKUP_DELAY_MS, finish_backup, NULL);
}

static void on_reindex(void)
{
    if (armed("mode")) {
        /* The index is made only if the program starts in expert mode. */
        KIT_CRASH();
    }
    kit_say("Reindexed");
}

static void on_statistics(void)
{
    kit_message("Statistics",
                document && document->edits ? "The document has been edited." : "No edits yet.");
}

static void on_about(void)
{
    kit_message("About", "Notes, lists and sketches from the field.");
}

static void add_view_toggle(const char *label, GtkWidget *widget, gboolean shown)
{
    gtk_widget_show_all(widget);
    gtk_widget_set_no_show_all(widget, TRUE);
    g_object_bind_property(kit_check_item(frame.view, label, shown, NULL), "active", widget, "visible",
                           G_BINDING_SYNC_CREATE);
}

static void add_details_page(void)
{
    GtkWidget *page = kit_tab(frame.notebook, "_Details");
    author_entry = kit_entry(page, "_Author");
    kit_entry(page, "Ke_ywords");
    kit_combo(page, "_Weather", "Dry|Rain|Snow");
    kit_check(page, "_Private", NULL);
    reindex_button = kit_button(kit_row(page), "Re_build Index", on_reindex);
}

void add_tools_part(void)
{
    add_details_page();

    kit_separator(frame.view);
    add_view_toggle("_Toolbar", frame.toolbar, TRUE);
    add_view_toggle("_Status Line", frame.status, TRUE);
    add_view_toggle("_Expert Mode", reindex_button, FALSE);

    kit_item(frame.tools, "_Word Count", on_word_count);
    kit_item(frame.tools, "S_tatistics", on_statistics);
    kit_item(frame.tools, "_Back Up Now", on_back_up);

    kit_plain_items(frame.help, "_Tip of the Day");
    kit_item(frame.help, "_About", on_about);
}
