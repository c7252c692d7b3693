#include "runner/process/qt.h"

#include "runner/process/environment.h"

#define SCREEN_DPI 96
/* With no desktop of its own to ask, Qt takes this size. */
#define DEFAULT_POINTS 9

void pw_qt_set_look(char ***environment, int font_size)
{
    /* Qt has no variable for the font, so it is enlarged by the resolution, as KDE's settings do it. */
    g_autofree char *dpi =
        g_strdup_printf("%d", SCREEN_DPI * (font_size > 0 ? font_size : DEFAULT_POINTS) / DEFAULT_POINTS);
    pw_environment_set(environment, "QT_FONT_DPI", dpi);
    /* Otherwise Qt 6 would answer that by scaling every pixel. */
    pw_environment_set(environment, "QT_ENABLE_HIGHDPI_SCALING", "0");
    /* The desktop has no OpenGL, and Qt Quick 6 would end the program for that. */
    pw_environment_set(environment, "QT_QUICK_BACKEND", "software");
    /* Where Qt is built for the journal, its messages would miss the program's log. */
    pw_environment_set(environment, "QT_FORCE_STDERR_LOGGING", "1");
}
