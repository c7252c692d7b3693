/* A snapshot comes from the program under test, so the reader must stand any bytes. */
#include "sketch.h"

#include "capture/scene.h"

static void write_sample(PwWriter *out)
{
    g_auto(Sketch) sketch;
    sketch_init(&sketch);
    sketch_box(&sketch, PW_MARK_FILL, (PwBox){0, 0, 400, 300});
    int table = sketch_widget(&sketch, 0, PW_ROLE_TABLE, (PwBox){0, 0, 200, 100}, PW_TRAIT_PANS_Y, 0);
    sketch_widget(&sketch, table, PW_ROLE_CELL, (PwBox){0, 0, 50, 20}, PW_TRAIT_PART, 0);
    sketch_text(&sketch, 0, 0, "Zürich");
    sketch_text(&sketch, 60, 0, "→ Genève");
    sketch_widget(&sketch, 0, PW_ROLE_POPUP, (PwBox){100, 10, 80, 80}, 0, 0);
    g_autoptr(GString) path = g_string_new("M 1 1 L 9 9 L 20 3 ");
    append_arc(path, "M", (PwBox){20, 20, 40, 30}, 10, 200);
    sketch_path(&sketch, PW_MARK_STROKE, path->str);
    sketch_box(&sketch, PW_MARK_IMAGE, (PwBox){5, 5, 16, 16});
    sketch_write(&sketch, out);
}

static gboolean read_bytes(PwState *state, const char *bytes, gsize length)
{
    /* A copy of the exact size, so that AddressSanitizer sees a read past the end. */
    g_autofree guint8 *copy = g_memdup2(bytes, length);
    return pw_scene_read(state, &(PwReader){copy, length, FALSE});
}

static void assert_sound(const PwState *state)
{
    for (int i = 0; i < pw_state_n_widgets(state); i++) {
        const PwWidget *widget = pw_state_widget(state, i);
        g_assert_true(widget->parent == PW_NO_WIDGET || pw_state_is_within(state, i, widget->parent));
        g_assert_true(g_utf8_validate(widget->name, -1, NULL));
    }
    for (int i = 0; i < pw_state_n_shapes(state); i++) {
        const PwShape *shape = pw_state_shape(state, i);
        g_assert_cmpint(shape->widget, <, pw_state_n_widgets(state));
        g_assert_cmpuint(shape->first_point + shape->n_points, <=, state->points->len);
        g_assert_false(pw_box_is_empty(shape->visible));
        g_assert_true(g_utf8_validate(shape->text.string, -1, NULL) &&
                      g_utf8_validate(shape->text.full, -1, NULL));
    }
}

static void test_two_processes(void)
{
    g_auto(PwWriter) bytes = {0};
    write_sample(&bytes);
    g_autoptr(PwState) state = blank_state();
    g_assert_true(read_bytes(state, bytes.data, bytes.length));
    int n_shapes = pw_state_n_shapes(state);
    g_assert_true(read_bytes(state, bytes.data, bytes.length));
    g_assert_cmpint(pw_state_n_widgets(state), ==, 8);
    g_assert_cmpint(pw_state_widget(state, 6)->parent, ==, 5);
    g_assert_cmpstr(pw_state_widget(state, 6)->name, ==, "Name");
    g_assert_cmpint(pw_state_shape(state, n_shapes)->widget, ==, 4);
}

static void test_truncated_adds_nothing(void)
{
    g_auto(PwWriter) bytes = {0};
    write_sample(&bytes);
    for (gsize length = 0; length < bytes.length; length++) {
        g_autoptr(PwState) state = blank_state();
        g_assert_false(read_bytes(state, bytes.data, length));
        g_assert_cmpuint(state->widgets->len + state->shapes->len + state->points->len, ==, 0);
    }
}

static void test_damaged_gives_a_sound_state(void)
{
    g_auto(PwWriter) bytes = {0};
    write_sample(&bytes);
    g_autoptr(GRand) random = g_rand_new_with_seed(6);
    int accepted = 0;
    for (int round = 0; round < 5000; round++) {
        g_autofree guint8 *damaged = g_memdup2(bytes.data, bytes.length);
        for (int hits = g_rand_int_range(random, 1, 6); hits > 0; hits--) {
            const guint8 values[] = {0, 1, 0x7F, 0x80, 0xFF, (guint8)g_rand_int(random)};
            damaged[g_rand_int_range(random, 0, (int)bytes.length)] =
                values[g_rand_int_range(random, 0, sizeof values)];
        }
        g_autoptr(PwState) state = blank_state();
        accepted += read_bytes(state, (const char *)damaged, bytes.length);
        pw_occlusion_apply(state, &(PwLayer){1, {0, 0, 400, 300}}, 1);
        assert_sound(state);
    }
    g_assert_cmpint(accepted, >, 500);
    g_assert_cmpint(accepted, <, 4500);
}

static void test_document_order(void)
{
    g_auto(Sketch) sketch;
    sketch_init(&sketch);
    const int parents[] = {0, 0, 1};
    for (gsize i = 0; i < G_N_ELEMENTS(parents); i++) {
        sketch_widget(&sketch, parents[i], PW_ROLE_PANEL, (PwBox){0, 0, 9, 9}, 0, 0);
    }
    g_auto(PwWriter) bytes = {0};
    sketch_write(&sketch, &bytes);
    g_autoptr(PwState) state = blank_state();
    g_assert_false(read_bytes(state, bytes.data, bytes.length));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/scene/two-processes", test_two_processes);
    g_test_add_func("/scene/truncated-adds-nothing", test_truncated_adds_nothing);
    g_test_add_func("/scene/damaged-gives-a-sound-state", test_damaged_gives_a_sound_state);
    g_test_add_func("/scene/document-order", test_document_order);
    return g_test_run();
}
