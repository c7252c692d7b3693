/* Ordinary controls, each named and large enough for the layout rules. Labels take a mnemonic mark, and an
 * `action` may be NULL. */
#pragma once

#include "kit.h"

/* A vertical box with margins, which takes the spare room of `box`. */
GtkWidget *kit_body(GtkWidget *box);
GtkWidget *kit_row(GtkWidget *box);

/* Adds a page to `notebook`, and returns its box. */
GtkWidget *kit_tab(GtkWidget *notebook, const char *label);

/* Gives `widget` an accessible name, and returns it. */
GtkWidget *kit_name(GtkWidget *widget, const char *name);

/* Packs `child` with a scroll bar, at least `height` pixels high, and returns it. */
GtkWidget *kit_scrolled(GtkWidget *box, GtkWidget *child, int height);

GtkWidget *kit_check(GtkWidget *box, const char *label, KitAction action);

/* `choices` are separated by "|", and the first is chosen. kit_radios() returns the first button. */
GtkWidget *kit_radios(GtkWidget *box, const char *choices);
GtkWidget *kit_combo(GtkWidget *box, const char *label, const char *choices);

GtkWidget *kit_spin(GtkWidget *box, const char *label, int low, int high, int value);
GtkWidget *kit_slider(GtkWidget *box, const char *label, int low, int high, int value);

/* A tree view of a list store with one column of text, with the rows "`noun` 1" to "`noun` `rows`". */
GtkWidget *kit_list(GtkWidget *box, const char *name, const char *noun, int rows);

/* The menu that a right click on a row of `list` shows, once it has selected that row. */
GtkWidget *kit_context_menu(GtkWidget *list);

GtkWidget *kit_check_item(GtkWidget *menu, const char *label, gboolean checked, KitAction action);
void kit_separator(GtkWidget *menu);

/* Adds the status line, which kit_say() sets, at the bottom of `box`. */
GtkWidget *kit_status(GtkWidget *box);
void kit_say(const char *text);

/* Menu items, separated by "|", that only show their name on the status line. */
void kit_plain_items(GtkWidget *menu, const char *labels);

/* Shows a modal dialog with a line of text. */
void kit_message(const char *title, const char *text);

/* Like kit_dialog(), but the main window stays usable. `*slot` holds the dialog while it exists; if it does
 * already, it is raised and the result is NULL. */
GtkWidget *kit_modeless(const char *title, GtkWidget **slot);

/* A line of text of which only the first `width` pixels show, with no way to scroll. */
void kit_cropped_label(GtkWidget *box, const char *text, int width);
