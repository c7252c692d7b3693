#include "solver/colors.h"

#define OPAQUE 0xFFU

/* In `backgrounds`, 0 is "not worked out", and a known colour is opaque. */
#define UNKNOWN_BACKGROUND 1U

/* Translucent fills under one text that are blended before the colour is given up. */
#define MAX_COATS 8

static const char *color_name(PwScene *scene, guint32 color)
{
    char name[8];
    g_snprintf(name, sizeof name, "#%06x", color >> 8);
    return g_string_chunk_insert_const(scene->strings, name);
}

PwValue pw_color_own(PwScene *scene, const PwThing *thing, G_GNUC_UNUSED gsize unused)
{
    return (PwValue){.string = thing->shape->color ? color_name(scene, thing->shape->color) : NULL};
}

PwValue pw_color_alpha(G_GNUC_UNUSED PwScene *scene, const PwThing *thing, G_GNUC_UNUSED gsize unused)
{
    return (PwValue){.number = thing->shape->color ? (thing->shape->color & OPAQUE) / (double)OPAQUE : NAN};
}

/* `top` painted over the opaque `under`. */
static guint32 blend(guint32 top, guint32 under)
{
    guint32 alpha = top & OPAQUE;
    guint32 mixed = OPAQUE;
    for (int shift = 8; shift < 32; shift += 8) {
        guint32 sum = (top >> shift & 0xFF) * alpha + (under >> shift & 0xFF) * (OPAQUE - alpha);
        mixed |= (sum + OPAQUE / 2) / OPAQUE << shift;
    }
    return mixed;
}

static PwBoxTree *index_fills(const PwState *state)
{
    g_autoptr(GArray) entries = g_array_new(FALSE, FALSE, sizeof(PwBoxEntry));
    for (int i = 0; i < pw_state_n_shapes(state); i++) {
        const PwShape *shape = pw_state_shape(state, i);
        if (shape->kind == PW_SHAPE_IMAGE || (shape->filled && shape->kind != PW_SHAPE_TEXT)) {
            PwBoxEntry entry = {pw_edges_of(shape->visible), i};
            g_array_append_val(entries, entry);
        }
    }
    return pw_box_tree_new(entries);
}

typedef struct {
    int before; /* only shapes painted before this one count */
    int latest;
} Coat;

static gboolean keep_latest(int shape, gpointer data)
{
    Coat *coat = data;
    if (shape < coat->before && shape > coat->latest) {
        coat->latest = shape;
    }
    return TRUE;
}

/* The colour at `point` in `window` just before the shape `before` was painted. */
static guint32 color_under(PwScene *scene, PwPoint point, int window, int before, int coats)
{
    PwRange range = pw_range_all();
    PwEdges spot = {{point.x, point.y, point.x, point.y}};
    pw_range_narrow(&range, PW_OP_ENCLOSES, FALSE, &spot, 0);
    Coat coat = {before, -1};
    pw_box_tree_visit(scene->fills, &range, keep_latest, &coat);
    const PwShape *fill = coat.latest < 0 ? NULL : pw_state_shape(scene->state, coat.latest);
    if (!fill || coats == MAX_COATS || fill->window != window || fill->kind != PW_SHAPE_RECTANGLE ||
        !fill->color) {
        return UNKNOWN_BACKGROUND;
    }
    if ((fill->color & OPAQUE) == OPAQUE) {
        return fill->color;
    }
    guint32 under = color_under(scene, point, window, coat.latest, coats + 1);
    return under == UNKNOWN_BACKGROUND ? under : blend(fill->color, under);
}

static guint32 background_of(PwScene *scene, const PwShape *text)
{
    if (!scene->backgrounds) {
        scene->backgrounds = g_new0(guint32, pw_state_n_shapes(scene->state));
        scene->fills = index_fills(scene->state);
    }
    int index = (int)(text - pw_state_shape(scene->state, 0));
    if (!scene->backgrounds[index]) {
        scene->backgrounds[index] = color_under(scene, pw_box_centre(text->visible), text->window, index, 0);
    }
    return scene->backgrounds[index];
}

PwValue pw_color_background(PwScene *scene, const PwThing *thing, G_GNUC_UNUSED gsize unused)
{
    guint32 color = background_of(scene, thing->shape);
    return (PwValue){.string = color == UNKNOWN_BACKGROUND ? NULL : color_name(scene, color)};
}

/* The light that an sRGB channel's value gives, from 0 to 1. */
static double linear(PwScene *scene, guint32 value)
{
    if (!scene->linear) {
        scene->linear = g_new0(double, 256);
    }
    if (scene->linear[value] == 0) {
        double encoded = value / 255.0;
        scene->linear[value] = encoded <= 0.04045 ? encoded / 12.92 : pow((encoded + 0.055) / 1.055, 2.4);
    }
    return scene->linear[value];
}

static double luminance(PwScene *scene, guint32 color)
{
    return 0.2126 * linear(scene, color >> 24) + 0.7152 * linear(scene, color >> 16 & 0xFF) +
           0.0722 * linear(scene, color >> 8 & 0xFF);
}

PwValue pw_color_has_contrast(PwScene *scene, const PwThing *thing, G_GNUC_UNUSED gsize unused)
{
    return (PwValue){
        .truth = pw_truth(thing->shape->color && background_of(scene, thing->shape) != UNKNOWN_BACKGROUND)};
}

PwValue pw_color_contrast(PwScene *scene, const PwThing *thing, gsize unused)
{
    if (pw_color_has_contrast(scene, thing, unused).truth != PW_TRUE) {
        return (PwValue){.number = NAN};
    }
    guint32 background = background_of(scene, thing->shape);
    double front = luminance(scene, blend(thing->shape->color, background)) + 0.05;
    double back = luminance(scene, background) + 0.05;
    return (PwValue){.number = MAX(front, back) / MIN(front, back)};
}
