/* Says why on stderr, and never shows a window. Nothing can be tested, so a run must not pass. */
#include <stdio.h>
#include <unistd.h>

int main(void)
{
    fputs("no_window: waiting for a licence server\n", stderr);
    pause();
    return 0;
}
