/* States written as an outline: a thing a line, indented under its widget.
 *
 *   event click name=Save time=20
 *   window Main 0,0,400,300
 *     button OK 10,10,80,30 id=ok +default -enabled
 *       text OK 30,15,20,18 lost=5 elided=true
 *
 * After the role or kind come a name or string, a box, and any member of the JSON format. A widget is
 * enabled, and has its index as its handle, unless it says otherwise. A text's ink is its box. The line
 * `unprobed` says that the state has no shapes. A word that ends in `*N` repeats its line N times, each 20
 * pixels further. */
#pragma once

#include "capture/state/state.h"

PwState *outline_read(const char *text);
