/* The File menu, undoing, and the preferences. */
#include "editor.h"

#include <string.h>

typedef struct {
    int undoable, redoable;
} History;

Document *document;

static History *history; /* NULL while none is kept */
static GtkWidget *name_entry;

void note_edit(const char *what)
{
    if (document) {
        document->edits++;
        document->saved = FALSE;
    }
    if (history) {
        *history = (History){.undoable = history->undoable + 1};
    }
    kit_say(what);
}

static void set_name(const char *name)
{
    if (armed("long_name")) {
        /* The caller is trusted to have checked. */
        g_assert(strlen(name) < sizeof document->name);
    }
    g_strlcpy(document->name, name, sizeof document->name);
}

static void on_new(void)
{
    g_free(document);
    document = g_new0(Document, 1);
    set_name("Untitled");
    forget_search();
    kit_say("Ready");
}

static void on_close(void)
{
    g_clear_pointer(&document, g_free);
    gtk_text_buffer_set_text(text_buffer, "", -1);
    kit_say("No document");
}

static void write_header(const char *author)
{
    if (!g_str_is_ascii(author) && armed("odd_text")) {
        /* The field is measured in characters and filled in bytes. */
        KIT_CRASH();
    }
}

static void on_save(void)
{
    if (document) {
        write_header(get_author());
        document->saved = TRUE;
    }
    kit_say(document ? "Saved" : "Nothing to save");
}

static void on_rename_confirmed(void)
{
    const char *name = gtk_entry_get_text(GTK_ENTRY(name_entry));
    if (document && *name) {
        set_name(name);
        note_edit("Renamed");
    }
}

static void on_rename(void)
{
    GtkWidget *box = kit_body(kit_dialog("Rename"));
    name_entry = kit_entry(box, "_Name");
    gtk_entry_set_activates_default(GTK_ENTRY(name_entry), TRUE);
    add_ok_button(box, "_Rename", on_rename_confirmed);
    kit_show(box);
}

static void on_page_setup_confirmed(void)
{
    note_edit("Page set up");
}

static void on_page_setup(void)
{
    GtkWidget *box = kit_body(kit_dialog("Page Setup"));
    kit_combo(box, "Pap_er", "A4|A5|Letter");
    kit_radios(box, "_Portrait|_Landscape");
    kit_spin(box, "_Margin", 0, 50, 20);
    add_ok_button(box, "_OK", on_page_setup_confirmed);
    kit_show(box);
}

static void on_undo(void)
{
    if (!history) {
        if (armed("pair_across_dialog")) {
            /* Written before the history could be turned off. */
            KIT_CRASH();
        }
        kit_say("No history is kept");
        return;
    }
    int count = MIN(history->undoable, 1);
    history->undoable -= count;
    history->redoable += count;
    kit_say(count ? "Undone" : "Nothing to undo");
}

static void on_redo(void)
{
    if (!history || history->redoable == 0) {
        kit_say("Nothing to redo");
        return;
    }
    history->redoable--;
    history->undoable++;
    kit_say("Redone");
}

static void on_keep_history(GtkToggleButton *check)
{
    g_free(history);
    history = gtk_toggle_button_get_active(check) ? g_new0(History, 1) : NULL;
}

static void on_preferences(void)
{
    GtkWidget *box = kit_body(kit_dialog("Preferences"));
    kit_check(box, "Save _automatically", NULL);
    GtkWidget *keep = kit_check(box, "Keep undo _history", NULL);
    gtk_toggle_button_set_active(GTK_TOGGLE_BUTTON(keep), history != NULL);
    g_signal_connect(keep, "toggled", G_CALLBACK(on_keep_history), NULL);
    kit_spin(box, "_Tab width", 1, 16, 4);
    kit_combo(box, "_Encoding", "UTF-8|Latin-1");
    kit_entry(box, "_Signature");
    kit_show(box);
}

void add_document_part(void)
{
    history = g_new0(History, 1);
    on_new();

    kit_item(frame.file, "_New", on_new);
    kit_item(frame.file, "_Save", on_save);
    kit_item(frame.file, "_Rename…", on_rename);
    kit_plain_items(kit_menu(frame.file, "_Export"), "As _Text|As _Web Page");
    kit_item(frame.file, "_Page Setup…", on_page_setup);
    kit_separator(frame.file);
    kit_item(frame.file, "_Close", on_close);
    kit_item(frame.file, "_Quit", gtk_main_quit);

    kit_item(frame.edit, "_Undo", on_undo);
    kit_item(frame.edit, "_Redo", on_redo);
    kit_item(frame.edit, "_Preferences…", on_preferences);
    kit_separator(frame.edit);

    add_tool_button("_New", on_new);
    add_tool_button("_Save", on_save);
    add_tool_button("_Undo", on_undo);
    add_tool_button("_Redo", on_redo);
}
