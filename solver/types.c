#include "solver/types.h"

#include <string.h>

/* A rectangle up to this thick is also a line. */
#define THIN 2

static const struct {
    const char *name;
    guint classes;
} named[] = {
    {"rectangle", PW_CLASS_RECTANGLE}, {"line", PW_CLASS_LINE},       {"ellipse", PW_CLASS_ELLIPSE},
    {"oval", PW_CLASS_ELLIPSE},        {"arc", PW_CLASS_ARC},         {"polygon", PW_CLASS_POLYGON},
    {"triangle", PW_CLASS_TRIANGLE},   {"point", PW_CLASS_POINT},     {"image", PW_CLASS_IMAGE},
    {"text", PW_CLASS_TEXT},           {"textrect", PW_CLASS_TEXT},   {"shape", PW_CLASS_ANY_SHAPE},
    {"widget", PW_CLASS_WIDGET},       {"control", PW_CLASS_CONTROL},
};
G_STATIC_ASSERT(PW_ROLE_COUNT + G_N_ELEMENTS(named) <= PW_TYPE_COUNT);

gboolean pw_type_find(const char *name, PwType *type)
{
    for (int i = 0; i < (int)G_N_ELEMENTS(named); i++) {
        gboolean is_shape = (named[i].classes & PW_CLASS_ANY_SHAPE) != 0;
        if ((is_shape ? g_ascii_strcasecmp(name, named[i].name) : strcmp(name, named[i].name)) == 0) {
            *type = (PwType){named[i].name, named[i].classes, PW_ANY_ROLE, PW_ROLE_COUNT + i, NULL};
            return TRUE;
        }
    }
    /* Letter case counts here, so that `Button` without its import is a fault, and not the role. */
    for (int role = 0; role < PW_ROLE_COUNT; role++) {
        if (strcmp(name, pw_role_name(role)) == 0) {
            *type = (PwType){pw_role_name(role), PW_CLASS_WIDGET, role, role, NULL};
            return TRUE;
        }
    }
    return FALSE;
}

void pw_type_list(GPtrArray *names)
{
    for (guint i = 0; i < G_N_ELEMENTS(named); i++) {
        g_ptr_array_add(names, (gpointer)named[i].name);
    }
    for (int role = 0; role < PW_ROLE_COUNT; role++) {
        g_ptr_array_add(names, (gpointer)pw_role_name(role));
    }
}

guint pw_classes_of_shape(const PwState *state, const PwShape *shape)
{
    const PwPoint *points = pw_state_points(state, shape);
    guint classes = 1U << shape->kind;
    if (shape->kind == PW_SHAPE_RECTANGLE && MIN(shape->box.width, shape->box.height) <= THIN) {
        classes |= PW_CLASS_LINE;
    } else if (shape->kind == PW_SHAPE_POLYGON && shape->n_points == 3) {
        classes |= PW_CLASS_TRIANGLE;
    } else if (shape->kind == PW_SHAPE_LINE && shape->n_points == 2 &&
               (points[0].x == points[1].x || points[0].y == points[1].y)) {
        classes |= PW_CLASS_RECTANGLE;
    }
    return classes;
}

const char *pw_kind_name(PwKind kind)
{
    static const char *const names[] = {
        "nothing", "a condition", "a number", "a string", "a shape or widget", "a box", "the event",
    };
    return names[kind];
}
