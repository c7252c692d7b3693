/* Two crashes that depend on being watched: on_inspect only under the probe, and on_announce whenever
 * accessibility is on.
 *     click menu "Tools"; click menuitem "Inspect"
 *     click menu "Tools"; click menuitem "Announce" */
#include "kit/notepad.h"

static gboolean has_probe, has_accessibility;

static void on_inspect(void)
{
    if (has_probe) {
        KIT_CRASH();
    }
}

static void on_announce(void)
{
    if (has_accessibility) {
        KIT_CRASH();
    }
}

int main(void)
{
    has_probe = g_getenv("PANEWALK_PROBE_SOCKET") != NULL;
    has_accessibility = g_getenv("NO_AT_BRIDGE") == NULL;
    GtkWidget *tools = kit_notepad("Observed").tools;
    kit_item(tools, "_Inspect", on_inspect);
    kit_item(tools, "_Announce", on_announce);
    return kit_run();
}
