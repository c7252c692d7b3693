/* Telling which of the model's places a window is. Titles change and can be empty, so it goes by what the
 * window holds and by what opened it as well. */
#pragma once

#include "ripper/walk/model.h"

/* The place of the top-level widget `root`, which has `offers` (PwOffer) and has just appeared after the
 * event `opener`. It is added if it is new; PW_NO_PLACE if the model is full. */
int pw_place_recognise(PwModel *model, const PwState *state, int root, const GArray *offers, int opener);
