/* The Text page, with finding, formatting and spelling. */
#include "editor.h"

#include <string.h>

GtkTextBuffer *text_buffer;

static GtkWidget *view, *language, *find_dialog, *find_entry, *width_entry;
static gboolean selection_lost; /* the text was replaced while some of it was selected */

char *get_text(void)
{
    char *text = NULL;
    g_object_get(text_buffer, "text", &text, NULL);
    return text;
}

static void convert_text(char *(*convert)(const char *, gssize), const char *what)
{
    g_autofree char *text = get_text();
    g_autofree char *converted = convert(text, -1);
    selection_lost |= gtk_text_buffer_get_has_selection(text_buffer);
    gtk_text_buffer_set_text(text_buffer, converted, -1);
    note_edit(what);
}

static void on_upper_case(void)
{
    convert_text(g_utf8_strup, "Upper case");
}

static void on_lower_case(void)
{
    convert_text(g_utf8_strdown, "Lower case");
}

static void on_reverse(void)
{
    convert_text(g_utf8_strreverse, "Reversed");
}

static void on_select_all(void)
{
    selection_lost = FALSE;
    g_signal_emit_by_name(view, "select-all", TRUE);
}

static gboolean delete_selection(void)
{
    gboolean deleted = gtk_text_buffer_delete_selection(text_buffer, TRUE, TRUE);
    if (!deleted && selection_lost && armed("stale_triple")) {
        /* The remembered bounds point into the text from before the conversion. */
        KIT_CRASH();
    }
    selection_lost = FALSE;
    return deleted;
}

static void on_delete(void)
{
    if (delete_selection()) {
        note_edit("Deleted");
    }
}

void forget_search(void)
{
    if (find_entry && !find_dialog && armed("stale_pair")) {
        /* The entry was destroyed with its dialog, and the pointer was not cleared. */
        KIT_CRASH();
    }
}

static void on_find_next(void)
{
    g_autofree char *text = get_text();
    kit_say(strstr(text, gtk_entry_get_text(GTK_ENTRY(find_entry))) ? "Found" : "Not found");
}

static void on_find(void)
{
    GtkWidget *content = kit_modeless("Find", &find_dialog);
    if (content) {
        GtkWidget *box = kit_body(content);
        find_entry = kit_entry(box, "_Search for");
        kit_check(box, "_Match case", NULL);
        kit_check(box, "_Whole words", NULL);
        kit_button(kit_row(box), "Find _Next", on_find_next);
        kit_show(box);
    }
}

static guint count_lines(gint64 characters, gint64 width)
{
    guint lines = 0;
    for (gint64 done = 0; done <= characters; done += width) {
        lines++;
    }
    return lines;
}

static guint count_screen_lines(gint64 characters, gint64 width)
{
    if (gtk_text_view_get_wrap_mode(GTK_TEXT_VIEW(view)) == GTK_WRAP_NONE && armed("primed_hang")) {
        /* A view that does not wrap gives 0 for "no limit", which is taken for the narrower width. */
        width = 0;
    }
    guint lines = 0;
    for (gint64 left = characters; left >= 0; left -= width) {
        lines++;
    }
    return lines;
}

static void on_reflow_confirmed(void)
{
    /* With a width of 0 or less, count_lines() never gets to the end. */
    gint64 least = armed("zero_hang") ? -1000 : 1;
    gint64 width = 0;
    if (!g_ascii_string_to_signed(gtk_entry_get_text(GTK_ENTRY(width_entry)), 10, least, 1000, &width,
                                  NULL)) {
        kit_say("That is not a line width");
        return;
    }
    int characters = gtk_text_buffer_get_char_count(text_buffer);
    guint lines = count_lines(characters, width);
    guint screen_lines = count_screen_lines(characters, width);
    note_edit(MAX(lines, screen_lines) == 1 ? "Reflowed to one line" : "Reflowed");
}

static void on_reflow(void)
{
    GtkWidget *box = kit_body(kit_dialog("Reflow"));
    width_entry = kit_entry(box, "Line _width");
    g_object_set(width_entry, "text", "72", "activates-default", TRUE, NULL);
    kit_check(box, "_Justify", NULL);
    add_ok_button(box, "_Reflow", on_reflow_confirmed);
    kit_show(box);
}

static gboolean say_later(gpointer text)
{
    kit_say(text);
    return G_SOURCE_REMOVE;
}

/* Runs on a thread of its own. */
static gpointer check_spelling(gpointer chosen)
{
    g_autofree char *name = chosen;
    gboolean has_dictionary = !g_str_equal(name, "Latin");
    if (!has_dictionary && armed("worker_thread")) {
        KIT_CRASH();
    }
    g_idle_add(say_later, has_dictionary ? "No mistakes" : "No dictionary");
    return NULL;
}

static void on_check_spelling(void)
{
    char *name = gtk_combo_box_text_get_active_text(GTK_COMBO_BOX_TEXT(language));
    g_thread_unref(g_thread_new("spelling", check_spelling, name));
}

static void on_word_wrap(GtkCheckMenuItem *item)
{
    gboolean wrap = gtk_check_menu_item_get_active(item);
    gtk_text_view_set_wrap_mode(GTK_TEXT_VIEW(view), wrap ? GTK_WRAP_WORD_CHAR : GTK_WRAP_NONE);
}

void add_text_part(void)
{
    GtkWidget *page = kit_tab(frame.notebook, "Te_xt");
    view = kit_scrolled(page, kit_name(gtk_text_view_new(), "Body"), 120);
    g_object_set(view, "wrap-mode", GTK_WRAP_WORD_CHAR, "left-margin", 4, "top-margin", 4, NULL);
    text_buffer = gtk_text_view_get_buffer(GTK_TEXT_VIEW(view));
    gtk_text_buffer_set_text(text_buffer, "Two herons at the weir, just after dawn.", -1);
    language = kit_combo(page, "Lan_guage", "English|German|Latin");

    kit_item(frame.edit, "Select _All", on_select_all);
    kit_item(frame.edit, "_Delete", on_delete);
    kit_item(frame.edit, "_Find…", on_find);
    kit_check_item(frame.view, "_Word Wrap", TRUE, G_CALLBACK(on_word_wrap));

    GtkWidget *letter_case = kit_menu(frame.format, "Letter _Case");
    kit_item(letter_case, "_Upper", on_upper_case);
    kit_item(letter_case, "_Lower", on_lower_case);
    kit_item(frame.format, "Re_verse", on_reverse);
    kit_plain_items(frame.format, "_Indent|_Unindent");
    kit_item(frame.format, "_Reflow…", on_reflow);
    kit_item(frame.tools, "Check _Spelling", on_check_spelling);
}
