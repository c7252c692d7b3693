#include "capture/occlusion.h"

#include "capture/lines.h"

#include <math.h>
#include <pixman.h>

/* Adding to a region costs as much as it has rectangles. Beyond this many, further fills hide nothing. */
#define MAX_COVER_RECTANGLES 1024
/* So much of a character's ink may be missing at each edge while it still counts as whole. */
#define GLYPH_SLACK 0.75

typedef struct {
    PwState *state;
    const PwLayer *layers;
    guint n_layers;
    GArray *popovers; /* int: the popups that lie within another window */
} Stack;

static const PwBox nothing = {0, 0, 0, 0};

static int to_pixel(double coordinate)
{
    return (int)CLAMP(coordinate, -1e9, 1e9);
}

static void cover_with(pixman_region32_t *cover, PwBox box)
{
    int x = to_pixel(round(box.x));
    int y = to_pixel(round(box.y));
    int width = to_pixel(round(pw_box_right(box))) - x;
    int height = to_pixel(round(pw_box_bottom(box))) - y;
    if (width > 0 && height > 0) {
        pixman_region32_union_rect(cover, cover, x, y, (unsigned)width, (unsigned)height);
    }
}

static pixman_box32_t touched_pixels(PwBox box)
{
    pixman_box32_t pixels = {to_pixel(floor(box.x)), to_pixel(floor(box.y)),
                             to_pixel(ceil(pw_box_right(box))), to_pixel(ceil(pw_box_bottom(box)))};
    pixels.x2 = MAX(pixels.x2, pixels.x1 + 1);
    pixels.y2 = MAX(pixels.y2, pixels.y1 + 1);
    return pixels;
}

/* The box around what `cover` leaves of `box`. */
static PwBox uncovered(PwBox box, pixman_region32_t *cover)
{
    if (pw_box_is_empty(box)) {
        return box;
    }
    pixman_box32_t pixels = touched_pixels(box);
    pixman_region_overlap_t overlap = pixman_region32_contains_rectangle(cover, &pixels);
    if (overlap != PIXMAN_REGION_PART) {
        return overlap == PIXMAN_REGION_OUT ? box : (PwBox){box.x, box.y, 0, 0};
    }
    pixman_region32_t rest;
    pixman_region32_init_with_extents(&rest, &pixels);
    pixman_region32_subtract(&rest, &rest, cover);
    pixels = *pixman_region32_extents(&rest);
    pixman_region32_fini(&rest);
    return pw_box_intersect(box, (PwBox){pixels.x1, pixels.y1, pixels.x2 - pixels.x1, pixels.y2 - pixels.y1});
}

/* The place of a window in the stacking order: -1 if it is not mapped, and the top if it has no X window. */
static int level_of(const Stack *stack, int window)
{
    guint32 xid = window == PW_NO_WIDGET ? 0 : pw_state_widget(stack->state, window)->xid;
    for (guint i = 0; i < stack->n_layers; i++) {
        if (stack->layers[i].xid == xid) {
            return (int)i;
        }
    }
    return xid && stack->n_layers ? -1 : (int)stack->n_layers;
}

static void cover_with_windows(const Stack *stack, int window, pixman_region32_t *cover)
{
    int level = level_of(stack, window);
    pixman_region32_clear(cover);
    if (level < 0) {
        cover_with(cover, stack->state->screen);
    }
    for (int i = level + 1; i < (int)stack->n_layers; i++) {
        cover_with(cover, stack->layers[i].box);
    }
}

/* `cover`, or else `scratch` with it and the popovers that lie over `widget`. A later one is higher. */
static pixman_region32_t *with_popovers(const Stack *stack, int widget, pixman_region32_t *cover,
                                        pixman_region32_t *scratch)
{
    const PwState *state = stack->state;
    pixman_region32_t *result = cover;
    for (guint i = stack->popovers->len; i > 0 && widget != PW_NO_WIDGET; i--) {
        int index = g_array_index(stack->popovers, int, i - 1);
        if (pw_state_is_within(state, widget, index)) {
            break;
        }
        if (pw_state_widget(state, index)->window == pw_state_widget(state, widget)->window) {
            if (result == cover) {
                pixman_region32_copy(scratch, cover);
                result = scratch;
            }
            cover_with(scratch, pw_state_widget(state, index)->clip);
        }
    }
    return result;
}

static void occlude_widgets(const Stack *stack, pixman_region32_t *cover, pixman_region32_t *scratch)
{
    int window = PW_NO_WIDGET;
    for (int i = 0; i < pw_state_n_widgets(stack->state); i++) {
        PwWidget *widget = pw_state_widget(stack->state, i);
        if (widget->window != window) {
            window = widget->window;
            cover_with_windows(stack, window, cover);
        }
        widget->visible = uncovered(widget->clip, with_popovers(stack, i, cover, scratch));
    }
}

static gboolean is_legible(const PwPoint *corners, PwBox clip, pixman_region32_t *cover)
{
    PwBox ink = {corners[0].x, corners[0].y, corners[1].x - corners[0].x, corners[1].y - corners[0].y};
    if (pw_box_is_empty(ink)) {
        return TRUE;
    }
    double dx = MIN(GLYPH_SLACK, ink.width / 3);
    double dy = MIN(GLYPH_SLACK, ink.height / 3);
    PwBox core = {ink.x + dx, ink.y + dy, ink.width - 2 * dx, ink.height - 2 * dy};
    pixman_box32_t pixels = touched_pixels(core);
    return pw_box_encloses(clip, core) &&
           pixman_region32_contains_rectangle(cover, &pixels) == PIXMAN_REGION_OUT;
}

/* Keeps the characters that can be read whole; see lines.h. */
static void read_text(PwState *state, PwShape *shape, PwBox clip, pixman_region32_t *cover)
{
    g_autoptr(GString) legible = g_string_new(NULL);
    const PwPoint *corners = pw_state_points(state, shape);
    const char *at = shape->text.string;
    for (guint i = 0; *at; i += 2) {
        const char *next = g_utf8_next_char(at);
        if (i + 1 >= shape->n_points || is_legible(&corners[i], clip, cover)) {
            g_string_append_len(legible, at, next - at);
        }
        at = next;
    }
    shape->text.string = pw_lines_intern_trimmed(state, legible->str, legible->len);
    shape->first_point = shape->n_points = 0;
}

static void occlude_shape(PwState *state, PwShape *shape, pixman_region32_t *cover)
{
    PwBox clip = pw_box_intersect(shape->clip, state->screen);
    shape->visible = uncovered(pw_box_intersect(shape->box, clip), cover);
    if (shape->kind != PW_SHAPE_TEXT) {
        return;
    }
    if (pw_box_is_empty(uncovered(pw_box_intersect(shape->text.ink, clip), cover))) {
        shape->visible = nothing;
    } else {
        read_text(state, shape, clip, cover);
    }
}

static int compare_levels(gconstpointer a, gconstpointer b, gpointer stack)
{
    int first = ((const PwShape *)a)->window;
    int second = ((const PwShape *)b)->window;
    return first == second ? 0 : level_of(stack, first) - level_of(stack, second);
}

/* From the top down, so that `cover` is all that lies over the shape in hand. */
static void occlude_shapes(Stack *stack, pixman_region32_t *cover, pixman_region32_t *scratch)
{
    PwState *state = stack->state;
    g_array_sort_with_data(state->shapes, compare_levels, stack);
    for (int i = pw_state_n_shapes(state) - 1; i >= 0; i--) {
        PwShape *shape = pw_state_shape(state, i);
        if (i == pw_state_n_shapes(state) - 1 || shape->window != pw_state_shape(state, i + 1)->window) {
            cover_with_windows(stack, shape->window, cover);
        }
        occlude_shape(state, shape, with_popovers(stack, shape->widget, cover, scratch));
        if (shape->covers && pixman_region32_n_rects(cover) < MAX_COVER_RECTANGLES) {
            cover_with(cover, shape->visible);
        }
    }
}

static void drop_hidden(PwState *state)
{
    g_autoptr(GArray) points = g_steal_pointer(&state->points);
    state->points = g_array_new(FALSE, FALSE, sizeof(PwPoint));
    int kept = 0;
    for (int i = 0; i < pw_state_n_shapes(state); i++) {
        PwShape shape = *pw_state_shape(state, i);
        if (pw_box_is_empty(shape.visible)) {
            continue;
        }
        if (shape.n_points > 0) {
            const PwPoint *own = &g_array_index(points, PwPoint, shape.first_point);
            shape.first_point = state->points->len;
            g_array_append_vals(state->points, own, shape.n_points);
        }
        *pw_state_shape(state, kept++) = shape;
    }
    g_array_set_size(state->shapes, (guint)kept);
}

void pw_occlusion_apply(PwState *state, const PwLayer *layers, guint n_layers)
{
    pw_state_link(state);
    g_autoptr(GArray) popovers = g_array_new(FALSE, FALSE, sizeof(int));
    for (int i = 0; i < pw_state_n_widgets(state); i++) {
        if (pw_state_widget(state, i)->role == PW_ROLE_POPUP && pw_state_widget(state, i)->window != i) {
            g_array_append_val(popovers, i);
        }
    }
    Stack stack = {state, layers, n_layers, popovers};
    pixman_region32_t cover;
    pixman_region32_t scratch;
    pixman_region32_init(&cover);
    pixman_region32_init(&scratch);
    occlude_widgets(&stack, &cover, &scratch);
    occlude_shapes(&stack, &cover, &scratch);
    pixman_region32_fini(&cover);
    pixman_region32_fini(&scratch);
    drop_hidden(state);
}
