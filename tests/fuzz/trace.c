/* libFuzzer's target for the trace reader. What it reads must be read again once it has been written. */
#include "capture/state/trace.h"

int LLVMFuzzerTestOneInput(const guint8 *data, size_t size);

int LLVMFuzzerTestOneInput(const guint8 *data, size_t size)
{
    g_autofree char *text = g_utf8_make_valid((const char *)data, (gssize)size);
    g_autoptr(PwState) state = pw_state_from_trace(text, "fuzz.trace", NULL);
    if (state) {
        g_autoptr(GError) error = NULL;
        g_autofree char *written = pw_state_to_trace(state);
        g_autoptr(PwState) again = pw_state_from_trace(written, "written.trace", &error);
        g_assert_no_error(error);
        g_assert_nonnull(again);
    }
    return 0;
}
