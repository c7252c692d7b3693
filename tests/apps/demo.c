/* The README's program, with two faults.
 *
 * SIGSEGV in on_find_previous, which assumes that there has been a match:
 *     click menu "Edit"; click menuitem "Find…"; click button "Previous"
 * The label "Notes are exported to your documents folder" is cropped:
 *     click menu "Tools"; click menuitem "Export…" */
#include "kit/notepad.h"

typedef struct {
    int offset;
} Match;

static Match *last_match;

static void on_find_next(void)
{
    static Match match;
    last_match = &match;
    kit_say("Found");
}

static void on_find_previous(void)
{
    last_match->offset--;
    kit_say("Found");
}

static void on_find(void)
{
    last_match = NULL;
    GtkWidget *box = kit_body(kit_dialog("Find"));
    kit_entry(box, "_Search for");
    GtkWidget *row = kit_row(box);
    kit_button(row, "_Previous", on_find_previous);
    kit_button(row, "_Next", on_find_next);
    kit_show(box);
}

static void on_export(void)
{
    GtkWidget *box = kit_body(kit_dialog("Export"));
    kit_radios(box, "_Text|_Web page");
    kit_cropped_label(box, "Notes are exported to your documents folder", 212);
    kit_show(box);
}

int main(void)
{
    KitNotepad notepad = kit_notepad("Notes");
    kit_item(notepad.edit, "_Find…", on_find);
    kit_item(notepad.tools, "_Export…", on_export);
    return kit_run();
}
