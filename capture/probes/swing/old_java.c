/* An old Java has no Unix sockets. There the agent loads this module, which speaks for it. */
#include "capture/probes/services.h"

__attribute__((constructor)) static void decline(void)
{
    pw_shim_decline("it needs Java 17 or later");
}
