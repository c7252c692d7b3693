/* Shorthand for the small GTK 3 programs that the tests run. */
#pragma once

#include <gtk/gtk.h>

/* A signal handler that needs no arguments. */
typedef void (*KitAction)(void);

/* Starts GTK, and makes a main window that ends the program when it is closed. Returns its vertical box. */
GtkWidget *kit_window(const char *title);

/* Shows the main window and runs the main loop. Returns the exit status. */
int kit_run(void);

GtkWindow *kit_main_window(void);

/* Packs `child` into `box`, and returns it. */
GtkWidget *kit_add(GtkWidget *box, GtkWidget *child);

/* `action` may be NULL here and below. */
GtkWidget *kit_button(GtkWidget *box, const char *label, KitAction action);

/* An entry, with a label before it that stands for it. */
GtkWidget *kit_entry(GtkWidget *box, const char *label);

/* Adds a menu to a menu bar or another menu, and returns the shell for its items. */
GtkWidget *kit_menu(GtkWidget *shell, const char *label);

GtkWidget *kit_item(GtkWidget *menu, const char *label, KitAction action);

/* A modal dialog with a Close button, destroyed on any response. Returns its box; kit_show() shows it. */
GtkWidget *kit_dialog(const char *title);

/* Shows the window that `widget` is in. */
void kit_show(GtkWidget *widget);

/* Writes through a null pointer in the function that uses it. */
#define KIT_CRASH() (*kit_nowhere = 1)
extern int *volatile kit_nowhere;
