#include "base/error.h"

GQuark pw_error_quark(void)
{
    return g_quark_from_static_string("panewalk");
}

PwErrorCode pw_error_status(const GError *error)
{
    return error->domain == PW_ERROR ? (PwErrorCode)error->code : PW_ERROR_UNTESTED;
}

gboolean pw_error_set(GError **error, PwErrorCode code, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_propagate_error(error, g_error_new_valist(PW_ERROR, (int)code, format, arguments));
    va_end(arguments);
    return FALSE;
}
