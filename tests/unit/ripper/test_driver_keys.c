/* Keysyms, and lines of raw input. */
#include "ripper/gesture.h"
#include "ripper/keys.h"

#include <X11/keysym.h>

static void assert_keysyms(GArray *found, const guint32 *expected, guint count)
{
    g_assert_nonnull(found);
    g_assert_cmpmem(found->data, found->len * sizeof(guint32), expected, count * sizeof(guint32));
    g_array_unref(found);
}

static void test_text(void)
{
    assert_keysyms(pw_keys_for_text("aÉ\n\t\033€🙂"),
                   (guint32[]){XK_a, XK_Eacute, XK_Return, XK_Tab, 0x010020ac, 0x0101f642}, 6);
}

static void test_chords(void)
{
    assert_keysyms(pw_keys_for_chord("ctrl+shift+s"), (guint32[]){XK_Control_L, XK_Shift_L, XK_s}, 3);
    assert_keysyms(pw_keys_for_chord("ctrl++"), (guint32[]){XK_Control_L, XK_plus}, 2);
    assert_keysyms(pw_keys_for_chord("alt+é"), (guint32[]){XK_Alt_L, XK_eacute}, 2);
    assert_keysyms(pw_keys_for_chord("Page_Down"), (guint32[]){XK_Page_Down}, 1);
    g_assert_null(pw_keys_for_chord(""));
    g_assert_null(pw_keys_for_chord("ctrl+"));
    g_assert_null(pw_keys_for_chord("ctrl+Nonesuch"));
}

static void test_dropped(void)
{
    g_assert_true(pw_keys_seem_dropped("1100", "10", TRUE));
    g_assert_false(pw_keys_seem_dropped("1100", "1100", TRUE));
    g_assert_true(pw_keys_seem_dropped("11", "1", FALSE));
    g_assert_true(pw_keys_seem_dropped("1a2", "12", TRUE));
    g_assert_false(pw_keys_seem_dropped("1a2", "12", FALSE));
    /* Reformatted, refused whole, and with a key that acts. */
    g_assert_false(pw_keys_seem_dropped("1100", "1,100", TRUE));
    g_assert_false(pw_keys_seem_dropped("abc", "", TRUE));
    g_assert_false(pw_keys_seem_dropped("aa\n", "a", TRUE));
    /* A long text: filtered, cut at a length, and with a key lost. */
    g_assert_false(pw_keys_seem_dropped("1a2b3c4d5e6f7g8h9i0j1k2l3m", "1234567890123", TRUE));
    g_assert_false(pw_keys_seem_dropped("aaaaaaaaaaaaaaaaaaaaaaaaaaaaaa", "aaaa", TRUE));
    g_assert_true(pw_keys_seem_dropped("a little bit more than a short text",
                                       "a litle bit more than a short text", TRUE));
}

static void test_gestures_round_trip(void)
{
    static const char *const texts[] = {"", "ctrl+a", "a b:c,d%20\n{home}/é🙂"};
    g_autoptr(GString) line = g_string_new(NULL);
    for (int kind = 0; kind <= PW_GESTURE_SETTLE; kind++) {
        pw_gesture_append(line, (PwGesture){kind, -kind, kind * 100, kind + 1, texts[kind % 3]});
    }
    g_assert_null(strchr(line->str, '\n'));
    g_autoptr(GArray) gestures = pw_gestures_parse(line->str);
    g_assert_cmpuint(gestures->len, ==, PW_GESTURE_SETTLE + 1);
    for (int kind = 0; kind <= PW_GESTURE_SETTLE; kind++) {
        PwGesture gesture = g_array_index(gestures, PwGesture, kind);
        g_assert_cmpint(gesture.kind, ==, kind);
        g_assert_true(gesture.x == -kind && gesture.y == kind * 100 && gesture.n == kind + 1);
        g_assert_cmpstr(gesture.text, ==, texts[kind % 3]);
    }
}

static void test_bad_gestures(void)
{
    static const char *const lines[] = {"move",
                                        "move:1,2:",
                                        "jump:1,2,3:",
                                        "move:1,2,x:",
                                        "text:0,0,0:%zz",
                                        "text:0,0,0:%FF",
                                        "text:0,0,0:a  move:1,2,0:"};
    for (gsize i = 0; i < G_N_ELEMENTS(lines); i++) {
        g_assert_null(pw_gestures_parse(lines[i]));
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/keys/text", test_text);
    g_test_add_func("/keys/chords", test_chords);
    g_test_add_func("/keys/dropped", test_dropped);
    g_test_add_func("/gestures/round-trip", test_gestures_round_trip);
    g_test_add_func("/gestures/bad", test_bad_gestures);
    return g_test_run();
}
