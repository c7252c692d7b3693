/* SIGSEGV in on_reset_cache, two dialogs deep:
 *     click menu "Tools"; click menuitem "Accounts…"; click button "Advanced…"; click button "Reset Cache" */
#include "kit/notepad.h"

static void on_reset_cache(void)
{
    KIT_CRASH();
}

static void on_advanced(void)
{
    GtkWidget *box = kit_body(kit_dialog("Advanced"));
    kit_check(box, "Use a _proxy", NULL);
    kit_button(box, "_Test Connection", NULL);
    kit_button(box, "_Reset Cache", on_reset_cache);
    kit_show(box);
}

static void on_accounts(void)
{
    GtkWidget *box = kit_body(kit_dialog("Accounts"));
    kit_entry(box, "_User");
    kit_check(box, "_Remember me", NULL);
    kit_button(box, "_Advanced…", on_advanced);
    kit_show(box);
}

int main(void)
{
    kit_item(kit_notepad("Deep Crash").tools, "_Accounts…", on_accounts);
    return kit_run();
}
