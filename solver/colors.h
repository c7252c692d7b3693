/* Properties about colour. Each is a PwGetter, and unknown where the probe could not tell a colour. */
#pragma once

#include "solver/scene.h"

/* A shape's colour as "#rrggbb", and its opacity from 0 to 1. */
PwValue pw_color_own(PwScene *scene, const PwThing *thing, gsize unused);
PwValue pw_color_alpha(PwScene *scene, const PwThing *thing, gsize unused);

/* The colour behind a text: the filled rectangles under it, blended. Unknown over anything else. */
PwValue pw_color_background(PwScene *scene, const PwThing *thing, gsize unused);

/* WCAG's contrast ratio between a text and its background, from 1 to 21, and whether it is known. */
PwValue pw_color_contrast(PwScene *scene, const PwThing *thing, gsize unused);
PwValue pw_color_has_contrast(PwScene *scene, const PwThing *thing, gsize unused);
