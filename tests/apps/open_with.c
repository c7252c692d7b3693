/* `open_with COMMAND`: no fault. It starts COMMAND, as "Open With" starts another application.
 *     click menu "Tools"; click menuitem "Open With" */
#include "kit/notepad.h"

static char **other;

static void on_open_with(void)
{
    int status = 0;
    g_spawn_sync(NULL, other, NULL, G_SPAWN_DEFAULT, NULL, NULL, NULL, NULL, &status, NULL);
    kit_say(status == 0 ? "Opened" : "Not opened");
}

int main(G_GNUC_UNUSED int argc, char **argv)
{
    other = argv + 1;
    kit_item(kit_notepad("Open With").tools, "Open _With", on_open_with);
    return kit_run();
}
