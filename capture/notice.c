#include "capture/probes.h"

void pw_notice_free(PwNotice *notice)
{
    if (notice) {
        g_free(notice->domain);
        g_free(notice->message);
        g_free(notice->function);
        g_free(notice->backtrace);
        g_free(notice);
    }
}
