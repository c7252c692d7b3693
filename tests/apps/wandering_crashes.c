/* `wandering_crashes DIRECTORY`: two faults, each of which ends the program in different places from launch
 * to launch. It counts its launches in DIRECTORY, so run it with `--writable DIRECTORY`.
 *
 * The stack overflows in width_changed, height_changed or what they call:
 *     click menu "Edit"; click menuitem "Keep Ratio"
 * SIGSEGV in read_index or write_index:
 *     click menu "Tools"; click menuitem "Reindex" */
#include "kit/notepad.h"

#include <stdio.h>

static long launches;
static GtkAdjustment *width, *height;

static void width_changed(void)
{
    gtk_adjustment_set_value(height, gtk_adjustment_get_value(width) + 1);
}

static void height_changed(void)
{
    /* A new object, since a signal that is being emitted would only be restarted. */
    width = gtk_adjustment_new(0, 0, G_MAXINT, 1, 1, 0);
    height = gtk_adjustment_new(0, 0, G_MAXINT, 1, 1, 0);
    g_signal_connect(width, "value-changed", width_changed, NULL);
    g_signal_connect(height, "value-changed", height_changed, NULL);
    gtk_adjustment_set_value(width, 1);
}

static void on_keep_ratio(void)
{
    volatile char *padding = g_alloca(1 + launches * 400);
    *padding = 0;
    height_changed();
}

static void read_index(void)
{
    KIT_CRASH();
}

static void write_index(void)
{
    KIT_CRASH();
}

static void on_reindex(void)
{
    (launches % 2 ? read_index : write_index)();
}

int main(int argc, char **argv)
{
    g_autofree char *path = argc == 2 ? g_build_filename(argv[1], "launches", NULL) : NULL;
    FILE *tally = path ? fopen(path, "ae") : NULL;
    if (!tally) {
        g_printerr("usage: wandering_crashes WRITABLE-DIRECTORY\n");
        return 2;
    }
    fputc('|', tally);
    launches = ftell(tally);
    fclose(tally);

    KitNotepad notepad = kit_notepad("Wandering Crashes");
    kit_item(notepad.edit, "_Keep Ratio", on_keep_ratio);
    kit_item(notepad.tools, "_Reindex", on_reindex);
    return kit_run();
}
