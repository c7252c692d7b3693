/* What an expression can stand for, and the types that a variable can have. */
#pragma once

#include "capture/state/state.h"

/* Kleene's three values, ordered so that `and` is the least and `or` the greatest. */
typedef enum {
    PW_FALSE,
    PW_UNKNOWN,
    PW_TRUE,
} PwTruth;

static inline PwTruth pw_truth(gboolean value)
{
    return value ? PW_TRUE : PW_FALSE;
}

static inline PwTruth pw_truth_not(PwTruth a)
{
    return (PwTruth)(PW_TRUE - a);
}

static inline PwTruth pw_truth_negated(PwTruth a, gboolean negated)
{
    return negated ? pw_truth_not(a) : a;
}

static inline PwTruth pw_truth_and(PwTruth a, PwTruth b)
{
    return a < b ? a : b;
}

static inline PwTruth pw_truth_or(PwTruth a, PwTruth b)
{
    return a > b ? a : b;
}

static inline PwTruth pw_truth_xor(PwTruth a, PwTruth b)
{
    return a == PW_UNKNOWN || b == PW_UNKNOWN ? PW_UNKNOWN : pw_truth(a != b);
}

typedef enum {
    PW_KIND_INVALID, /* a fault has been reported */
    PW_KIND_TRUTH,
    PW_KIND_NUMBER,
    PW_KIND_STRING,
    PW_KIND_THING,
    PW_KIND_BOX,
    PW_KIND_EVENT,
} PwKind;

/* A thing can be of several classes: a thin rectangle is also a line. */
typedef enum {
    PW_CLASS_RECTANGLE = 1 << PW_SHAPE_RECTANGLE,
    PW_CLASS_LINE = 1 << PW_SHAPE_LINE,
    PW_CLASS_ELLIPSE = 1 << PW_SHAPE_ELLIPSE,
    PW_CLASS_ARC = 1 << PW_SHAPE_ARC,
    PW_CLASS_POLYGON = 1 << PW_SHAPE_POLYGON,
    PW_CLASS_POINT = 1 << PW_SHAPE_POINT,
    PW_CLASS_IMAGE = 1 << PW_SHAPE_IMAGE,
    PW_CLASS_TEXT = 1 << PW_SHAPE_TEXT,
    PW_CLASS_TRIANGLE = 1 << 8,
    PW_CLASS_WIDGET = 1 << 9,
    PW_CLASS_CONTROL = 1 << 10,
    PW_CLASS_OBJECT = 1 << 11,
    PW_CLASS_BOX = 1 << 12,
    PW_CLASS_EVENT = 1 << 13,

    PW_CLASS_ANY_SHAPE = PW_CLASS_WIDGET - 1,
    PW_CLASS_ANY_WIDGET = PW_CLASS_WIDGET | PW_CLASS_CONTROL,
    PW_CLASS_ANY_THING = PW_CLASS_ANY_SHAPE | PW_CLASS_ANY_WIDGET | PW_CLASS_OBJECT,
} PwClasses;

#define PW_ANY_ROLE (-1)

/* Built-in types have the numbers below this one. */
#define PW_TYPE_COUNT (PW_ROLE_COUNT + 16)

typedef struct PwDefinition PwDefinition;

typedef struct {
    const char *name;
    guint classes;              /* a thing of this type has one of these PwClasses */
    int role;                   /* and this PwRole, unless it is PW_ANY_ROLE */
    int number;                 /* of a built-in type */
    const PwDefinition *object; /* of any other */
} PwType;

/* Looks up a shape's type, in any letter case, or `widget`, `control` or a role. */
gboolean pw_type_find(const char *name, PwType *type);

/* Adds the name of each built-in type. */
void pw_type_list(GPtrArray *names);

/* The classes that `shape` belongs to. */
guint pw_classes_of_shape(const PwState *state, const PwShape *shape);

/* "a number", "a string" and so on. */
const char *pw_kind_name(PwKind kind);
