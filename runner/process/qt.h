/* The environment of a Qt program. It holds with and without the probe, which the shim loads. */
#pragma once

/* Fixes the scale and the renderer, and the size of the font if `font_size`, in points, is not 0. */
void pw_qt_set_look(char ***environment, int font_size);
