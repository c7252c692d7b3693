/* Text and chords as X keysyms. */
#pragma once

#include <glib.h>

/* The keysyms (guint32) that type the UTF-8 `text`. A control character that no key gives is left out. */
GArray *pw_keys_for_text(const char *text);

/* The keysyms (guint32) of a chord such as "ctrl+shift+s", in the order of pressing; NULL if a name in it is
 * unknown. */
GArray *pw_keys_for_chord(const char *chord);

/* Whether a field that holds `found` after `typed` was typed may have dropped keys. One that refuses a
 * character does so wherever it comes, so the sign is a character that is lost here and kept there. For a
 * `wary` caller and a short text, any loss will do. */
gboolean pw_keys_seem_dropped(const char *typed, const char *found, gboolean wary);
