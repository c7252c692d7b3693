#include "ripper/homing.h"

#include <math.h>

/* Between a reading that is too low and one that is too high. */
static double narrow(const PwHoming *homing)
{
    PwReading below = homing->below;
    PwReading above = homing->above;
    double short_by = homing->wanted - below.value;
    if (fabs(above.position - below.position) <= 1) {
        return short_by <= above.value - homing->wanted ? below.position : above.position;
    }
    /* A reading past an end of the trough spoils the proportion, so every other try only halves. */
    double share = homing->readings % 2 ? 0.5 : short_by / (above.value - below.value);
    double position = round(below.position + (above.position - below.position) * share);
    return CLAMP(position, fmin(below.position, above.position) + 1,
                 fmax(below.position, above.position) - 1);
}

static double go_further(PwHoming *homing, PwReading before, PwReading now)
{
    if (homing->readings > 1 && fabs(homing->wanted - now.value) > fabs(homing->wanted - before.value)) {
        homing->slope = -homing->slope;
    } else if (homing->readings > 1) {
        homing->slope *= 2;
    }
    double way = (homing->wanted - now.value) * homing->slope;
    double position = round(now.position + copysign(fmax(fabs(way), 1), way));
    position = CLAMP(position, homing->first, homing->last);
    if (position == now.position && !homing->turned) {
        homing->turned = TRUE;
        homing->slope = -homing->slope;
        return position == homing->first ? homing->last : homing->first;
    }
    return position;
}

double pw_homing_next(PwHoming *homing, PwReading reading)
{
    PwReading before = homing->latest;
    homing->latest = reading;
    homing->readings++;
    if (reading.value == homing->wanted) {
        return reading.position;
    }
    if (reading.value < homing->wanted) {
        homing->below = reading;
        homing->has_below = TRUE;
    } else {
        homing->above = reading;
        homing->has_above = TRUE;
    }
    return homing->has_below && homing->has_above ? narrow(homing) : go_further(homing, before, reading);
}
