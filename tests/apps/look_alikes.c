/* Faults that are easily taken for each other. The letters of $FAULTS choose which of them it has.
 *
 * a, b: SIGSEGV on two lines of run_command    click button "Alpha", or "Beta"
 * s, p: SIGABRT through one helper             click button "Save", or "Print"
 * r:    SIGSEGV in on_enter                    click button "Find"; key Return
 * x:    no fault, but it ends with status 3    click button "Alpha"
 *
 * "Erase" has the focus at the start, and makes the file marker/erased. */
#include "kit/controls.h"

#include <gdk/gdkx.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static gboolean has(char fault)
{
    return strchr(g_getenv("FAULTS") ? g_getenv("FAULTS") : "", fault) != NULL;
}

static void run_command(char command)
{
    if (command == 'a' && has('a')) {
        KIT_CRASH();
    }
    if (command == 'b' && has('b')) {
        KIT_CRASH();
    }
}

static void die(void)
{
    abort();
}

/* An ending process loses its descriptors one by one. Here the display's outlasts the others. */
static void end_slowly(int status)
{
    int display = ConnectionNumber(gdk_x11_get_default_xdisplay());
    close_range(STDERR_FILENO + 1, display - 1, 0);
    close_range(display + 1, G_MAXINT, 0);
    g_usleep(100 * G_TIME_SPAN_MILLISECOND);
    _exit(status);
}

static void on_alpha(void)
{
    if (has('x')) {
        end_slowly(3);
    }
    run_command('a');
}

static void on_beta(void)
{
    run_command('b');
}

static void on_save(void)
{
    if (has('s')) {
        die();
    }
}

static void on_print(void)
{
    if (has('p')) {
        die();
    }
}

static void on_erase(void)
{
    g_file_set_contents("marker/erased", "", 0, NULL);
}

static void on_enter(void)
{
    if (has('r')) {
        KIT_CRASH();
    }
}

static void on_find(void)
{
    GtkWidget *entry = kit_entry(kit_dialog("Find"), "_What");
    g_signal_connect(entry, "activate", on_enter, NULL);
    kit_show(entry);
}

int main(void)
{
    GtkWidget *row = kit_row(kit_body(kit_window("Look-alikes")));
    kit_button(row, "_Erase", on_erase);
    kit_button(row, "_Alpha", on_alpha);
    kit_button(row, "_Beta", on_beta);
    kit_button(row, "_Save", on_save);
    kit_button(row, "_Print", on_print);
    kit_button(row, "_Find", on_find);
    return kit_run();
}
