#include "base/error.h"
#include "report_scratch.h"
#include "runner/report/screenshot.h"

#include <math.h>
#include <png.h>

#define WIDTH 200
#define HEIGHT 100
#define PAPER 0xF0E0D0
#define RED 0xE6194B
#define BLUE 0x0072E6

static PwPicture *new_paper(void)
{
    PwPicture *picture = g_malloc(sizeof *picture + sizeof(guint32) * WIDTH * HEIGHT);
    *picture = (PwPicture){WIDTH, HEIGHT};
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        picture->pixels[i] = PAPER;
    }
    return picture;
}

/* Saves paper with these marks, and gives the file's pixels. */
static guint32 *save_and_load(const PwMark *marks, guint n_marks)
{
    g_autofree PwPicture *picture = new_paper();
    g_autoptr(GArray) array = g_array_append_vals(g_array_new(FALSE, FALSE, sizeof(PwMark)), marks, n_marks);
    g_assert_true(pw_screenshot_save("shot.png", picture, array, NULL));
    g_assert_cmphex(picture->pixels[0], ==, PAPER);

    png_image image = {.version = PNG_IMAGE_VERSION};
    g_assert_true(png_image_begin_read_from_file(&image, "shot.png"));
    g_assert_true(image.width == WIDTH && image.height == HEIGHT);
    image.format = PNG_FORMAT_ARGB;
    guint32 *pixels = g_new(guint32, WIDTH * HEIGHT);
    g_assert_true(png_image_finish_read(&image, NULL, pixels, 0, NULL));
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        pixels[i] = GUINT32_FROM_BE(pixels[i]) & 0xFFFFFF;
    }
    return pixels;
}

static int count(const guint32 *pixels, PwBox box, guint32 colour)
{
    int found = 0;
    for (int y = (int)box.y; y < pw_box_bottom(box); y++) {
        for (int x = (int)box.x; x < pw_box_right(box); x++) {
            found += (pixels[y * WIDTH + x] & 0xFFFFFF) == colour;
        }
    }
    return found;
}

static const PwBox whole = {0, 0, WIDTH, HEIGHT};

static void test_unmarked(void)
{
    g_autofree guint32 *pixels = save_and_load(NULL, 0);
    g_assert_cmpint(count(pixels, whole, PAPER), ==, (gint64)WIDTH * HEIGHT);
}

static void test_marks_hide_nothing_of_the_culprit(void)
{
    const PwMark marks[] = {{PW_MARK_CULPRIT, {100, 40, 30, 10}}, {PW_MARK_CONTEXT, {20, 20, 20, 20}}};
    g_autofree guint32 *pixels = save_and_load(marks, 2);
    g_assert_cmpint(count(pixels, marks[0].box, PAPER), ==, 300);
    g_assert_cmpint(count(pixels, marks[1].box, PAPER), ==, 400);
    g_assert_cmphex(pixels[45 * WIDTH + 95], ==, RED);
    g_assert_cmphex(pixels[30 * WIDTH + 18], ==, BLUE);
    g_assert_cmphex(pixels[0], <, 0xA00000);
}

static void test_any_culprit_gets_a_frame(void)
{
    const PwBox boxes[] = {
        whole, {5000, -70, 10, 10}, {50, 50, 0, 0}, {-1e300, 0, INFINITY, 5}, {NAN, 9, -4, NAN}};
    for (gsize i = 0; i < G_N_ELEMENTS(boxes); i++) {
        const PwMark marks[] = {{PW_MARK_CULPRIT, boxes[i]}, {PW_MARK_CONTEXT, boxes[i]}};
        g_autofree guint32 *pixels = save_and_load(marks, 2);
        g_assert_cmpint(count(pixels, whole, RED), >, 100);
    }
}

static void test_outlines(void)
{
    g_autofree PwPicture *picture = new_paper();
    g_autoptr(PwState) state = pw_state_new();
    pw_state_add_shape(state, PW_SHAPE_TEXT, whole)->visible = (PwBox){10, 10, 8, 3};
    pw_screenshot_outline_shapes(picture, state);
    g_assert_cmpint(count(picture->pixels, whole, RED), ==, 26);
    g_assert_cmpint(count(picture->pixels, (PwBox){9, 9, 10, 5}, RED), ==, 26);
}

static void test_bad_path(void)
{
    g_autofree PwPicture *picture = new_paper();
    g_autoptr(GError) error = NULL;
    g_assert_false(pw_screenshot_save("missing/shot.png", picture, NULL, &error));
    scratch_assert_error(&error, PW_ERROR_INPUT, "cannot write missing/shot.png: *");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    scratch_add_test("/screenshot/unmarked", test_unmarked);
    scratch_add_test("/screenshot/marks-hide-nothing-of-the-culprit", test_marks_hide_nothing_of_the_culprit);
    scratch_add_test("/screenshot/any-culprit-gets-a-frame", test_any_culprit_gets_a_frame);
    scratch_add_test("/screenshot/outlines", test_outlines);
    scratch_add_test("/screenshot/bad-path", test_bad_path);
    return g_test_run();
}
