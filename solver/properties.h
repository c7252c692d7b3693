/* The one table of built-in properties. */
#pragma once

#include "solver/scene.h"

typedef PwValue (*PwGetter)(PwScene *scene, const PwThing *thing, gsize argument);

struct PwProperty {
    const char *name;
    PwKind kind;  /* a thing is always a widget */
    guint owners; /* PwClasses: the things that have it; for the others it is unknown */
    PwGetter get;
    gsize argument;
    gboolean slow; /* worth testing after the others */
};

/* The property of that name, in any letter case, that things of one of `classes` have, or NULL.
 * `ordinal` is set for a corner: 2 for `x2`. */
const PwProperty *pw_property_find(const char *name, guint classes, double *ordinal);

/* Adds the names of the properties of those classes. */
void pw_property_list(GPtrArray *names, guint classes);

/* The property of `thing`, which may be NULL. An event's property takes any thing. */
PwValue pw_property_get(const PwProperty *property, double ordinal, PwScene *scene, const PwThing *thing);

PwValue pw_value_unknown(PwKind kind);
gboolean pw_value_is_known(PwValue value, PwKind kind);

/* Whether the property is a number of pixels. */
gboolean pw_property_is_length(const PwProperty *property);

/* Offsets in a PwWidget or PwShape. */
typedef struct {
    gsize from, to;
} PwBytes;

/* The bytes that a property reads there, as a hint for the cache; empty if none or not known. */
PwBytes pw_property_bytes(const PwProperty *property);
