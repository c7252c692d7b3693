/* `flaky_crash DIRECTORY`: SIGSEGV in on_synchronise, but only in the first launch that gets there, which
 * leaves the file DIRECTORY/crashed. Run it with `--writable DIRECTORY`.
 *     click menu "Tools"; click menuitem "Synchronise" */
#include "kit/notepad.h"

#include <fcntl.h>
#include <unistd.h>

static char *marker;

static void on_synchronise(void)
{
    int created = open(marker, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0644);
    if (created >= 0) {
        close(created);
        KIT_CRASH();
    }
    kit_say("Synchronised");
}

int main(int argc, char **argv)
{
    if (argc != 2 || access(argv[1], W_OK) != 0) {
        g_printerr("usage: flaky_crash WRITABLE-DIRECTORY\n");
        return 2;
    }
    marker = g_build_filename(argv[1], "crashed", NULL);
    kit_item(kit_notepad("Flaky Crash").tools, "_Synchronise", on_synchronise);
    return kit_run();
}
