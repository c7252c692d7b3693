/* What windows, popovers and opaque fills hide. */
#include "sketch.h"

#define GRID 24

static void test_windows(void)
{
    g_auto(Sketch) sketch;
    sketch_init(&sketch);
    int label = sketch_widget(&sketch, 0, PW_ROLE_LABEL, (PwBox){0, 0, 100, 20}, 0, 0);
    int menu = sketch_widget(&sketch, PW_NO_WIDGET, PW_ROLE_POPUP, (PwBox){45, 0, 100, 100}, 0, 2);
    sketch_text(&sketch, 50, 50, "item");
    int unmapped = sketch_widget(&sketch, PW_NO_WIDGET, PW_ROLE_DIALOG, (PwBox){0, 200, 100, 100}, 0, 3);
    sketch_text(&sketch, 0, 200, "unmapped");
    sketch.widget = label;
    sketch_text(&sketch, 0, 0, "half hidden");
    sketch_text(&sketch, 50, 30, "hidden");
    PwLayer layers[] = {{1, {0, 0, 400, 300}}, {2, {45, 0, 100, 100}}};
    g_autoptr(PwState) state = sketch_state(&sketch, layers, 2);

    g_assert_cmpint(pw_state_n_shapes(state), ==, 2);
    const PwShape *lower = pw_state_shape(state, 0);
    g_assert_cmpstr(lower->text.string, ==, "half");
    g_assert_cmpstr(lower->text.full, ==, "half hidden");
    g_assert_cmpfloat(lower->text.cropped, ==, 0);
    g_assert_cmpuint(lower->n_points, ==, 0);
    assert_box(lower->visible, 0, 0, 45, 20);
    g_assert_cmpint(pw_state_shape(state, 1)->window, ==, menu);
    assert_box(pw_state_widget(state, label)->visible, 0, 0, 45, 20);
    g_assert_true(pw_box_is_empty(pw_state_widget(state, unmapped)->visible));
}

static void test_popover(void)
{
    g_auto(Sketch) sketch;
    sketch_init(&sketch);
    int under = sketch_widget(&sketch, 0, PW_ROLE_BUTTON, (PwBox){10, 10, 50, 20}, 0, 0);
    sketch_text(&sketch, 10, 10, "under");
    int popover = sketch_widget(&sketch, 0, PW_ROLE_POPUP, (PwBox){0, 0, 100, 100}, 0, 0);
    int over = sketch_widget(&sketch, popover, PW_ROLE_BUTTON, (PwBox){10, 10, 50, 20}, 0, 0);
    sketch_text(&sketch, 10, 10, "over");
    g_autoptr(PwState) state = sketch_state(&sketch, NULL, 0);
    g_assert_cmpint(pw_state_n_shapes(state), ==, 1);
    g_assert_cmpstr(pw_state_shape(state, 0)->text.string, ==, "over");
    g_assert_true(pw_box_is_empty(pw_state_widget(state, under)->visible));
    assert_box(pw_state_widget(state, over)->visible, 10, 10, 50, 20);
}

static void test_what_hides_nothing(void)
{
    g_auto(Sketch) sketch;
    sketch_init(&sketch);
    sketch_text(&sketch, 0, 0, "legible");
    sketch_box(&sketch, PW_MARK_FILL, (PwBox){14, 0, 1, 20});
    sketch_box(&sketch, PW_MARK_STROKE, (PwBox){0, 0, 80, 30});
    sketch.color = 0x0000FF60;
    sketch_box(&sketch, PW_MARK_FILL, (PwBox){0, 0, 70, 20});
    sketch.flags = 0;
    sketch_box(&sketch, PW_MARK_IMAGE, (PwBox){0, 0, 70, 20});
    g_autoptr(PwState) state = sketch_state(&sketch, NULL, 0);
    g_assert_cmpstr(pw_state_shape(state, 0)->text.string, ==, "legible");
}

/* The box around the pixels whose topmost box is boxes[index]; FALSE if there are none. */
static gboolean paint_by_pixel(const PwBox *boxes, int n, int index, PwBox *seen)
{
    gboolean any = FALSE;
    for (int pixel = 0; pixel < 4 * GRID * GRID; pixel++) {
        div_t place = div(pixel, 2 * GRID);
        PwBox dot = {place.rem, place.quot, 1, 1};
        int top = n - 1;
        while (top >= 0 && !pw_box_encloses(boxes[top], dot)) {
            top--;
        }
        if (top == index) {
            *seen = any ? pw_box_union(*seen, dot) : dot;
            any = TRUE;
        }
    }
    return any;
}

static void test_agrees_with_pixels(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(5);
    for (int round = 0; round < 40; round++) {
        PwBox boxes[12];
        g_auto(Sketch) sketch;
        sketch_init(&sketch);
        for (gsize i = 0; i < G_N_ELEMENTS(boxes); i++) {
            boxes[i] = (PwBox){g_rand_int_range(random, 0, GRID), g_rand_int_range(random, 0, GRID),
                               g_rand_int_range(random, 3, GRID), g_rand_int_range(random, 3, GRID)};
            sketch_widget(&sketch, 0, PW_ROLE_PANEL, boxes[i], 0, 0);
            sketch_box(&sketch, PW_MARK_FILL, boxes[i]);
        }
        g_autoptr(PwState) state = sketch_state(&sketch, NULL, 0);
        int shown = 0;
        for (int i = 0; i < (int)G_N_ELEMENTS(boxes); i++) {
            PwBox seen;
            if (paint_by_pixel(boxes, G_N_ELEMENTS(boxes), i, &seen)) {
                g_assert_cmpint(shown, <, pw_state_n_shapes(state));
                g_assert_cmpint(pw_state_shape(state, shown)->widget, ==, i + 1);
                assert_box_within(pw_state_shape(state, shown++)->visible, seen, 0.01);
            }
        }
        g_assert_cmpint(shown, ==, pw_state_n_shapes(state));
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/occlusion/windows", test_windows);
    g_test_add_func("/occlusion/popover", test_popover);
    g_test_add_func("/occlusion/what-hides-nothing", test_what_hides_nothing);
    g_test_add_func("/occlusion/agrees-with-pixels", test_agrees_with_pixels);
    return g_test_run();
}
