/* Built with ASan and UBSan. Without them neither fault would show.
 *     click menu "Tools"; click menuitem "Pad"
 *     click menu "Tools"; click menuitem "Double" */
#include "kit/notepad.h"

static volatile gsize width = 12;
static volatile int total = G_MAXINT;

static void on_pad(void)
{
    g_autofree char *line = g_malloc0(width);
    line[width] = ' ';
}

static void on_double(void)
{
    total *= 2;
}

int main(void)
{
    GtkWidget *tools = kit_notepad("Sanitized").tools;
    kit_item(tools, "_Pad", on_pad);
    kit_item(tools, "_Double", on_double);
    return kit_run();
}
