#include "ripper/keys.h"

#include <X11/Xlib.h>
#include <X11/keysym.h>
#include <string.h>

/* Typing this many characters again one by one is cheap enough to do on mere suspicion. */
#define SHORT_TEXT 24

static guint32 keysym_of_character(gunichar character)
{
    switch (character) {
    case '\n':
        return XK_Return;
    case '\t':
        return XK_Tab;
    default:
        if (g_unichar_iscntrl(character)) {
            return NoSymbol;
        }
        return character < 0x100 ? character : 0x01000000 | character;
    }
}

GArray *pw_keys_for_text(const char *text)
{
    GArray *keysyms = g_array_new(FALSE, FALSE, sizeof(guint32));
    for (const char *at = text; *at; at = g_utf8_next_char(at)) {
        guint32 keysym = keysym_of_character(g_utf8_get_char(at));
        if (keysym != NoSymbol) {
            g_array_append_val(keysyms, keysym);
        }
    }
    return keysyms;
}

static guint32 keysym_of_name(const char *name)
{
    static const struct {
        const char *name;
        guint32 keysym;
    } aliases[] = {{"ctrl", XK_Control_L}, {"control", XK_Control_L}, {"alt", XK_Alt_L},
                   {"shift", XK_Shift_L},  {"super", XK_Super_L},     {"meta", XK_Meta_L}};
    for (gsize i = 0; i < G_N_ELEMENTS(aliases); i++) {
        if (strcmp(name, aliases[i].name) == 0) {
            return aliases[i].keysym;
        }
    }
    if (g_utf8_strlen(name, -1) == 1) {
        return keysym_of_character(g_utf8_get_char(name));
    }
    return XStringToKeysym(name);
}

GArray *pw_keys_for_chord(const char *chord)
{
    g_autoptr(GArray) keysyms = g_array_new(FALSE, FALSE, sizeof(guint32));
    for (const char *at = chord; *at;) {
        /* A name's first character is never a separator, so that "ctrl++" has the plus key. */
        const char *end = strchrnul(at + 1, '+');
        g_autofree char *name = g_strndup(at, end - at);
        guint32 keysym = keysym_of_name(name);
        if (keysym == NoSymbol || (*end && !end[1])) {
            return NULL;
        }
        g_array_append_val(keysyms, keysym);
        at = *end ? end + 1 : end;
    }
    return keysyms->len ? g_steal_pointer(&keysyms) : NULL;
}

gboolean pw_keys_seem_dropped(const char *typed, const char *found, gboolean wary)
{
    /* Return and Tab act, and would act again. */
    if (!*found || strcmp(typed, found) == 0 || strpbrk(typed, "\n\t")) {
        return FALSE;
    }
    gboolean is_short = g_utf8_strlen(typed, -1) <= SHORT_TEXT;
    gboolean suspect = is_short && wary;
    const char *rest = found;
    for (const char *at = typed; *at; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        if (character == g_utf8_get_char(rest)) {
            rest = g_utf8_next_char(rest);
        } else if (g_utf8_strchr(found, -1, character)) {
            /* The end of a long text may be past the field's greatest length. */
            suspect |= *rest || is_short;
        }
    }
    return !*rest && suspect;
}
