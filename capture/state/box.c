#include "capture/state/box.h"

PwBox pw_box_intersect(PwBox a, PwBox b)
{
    double x = MAX(a.x, b.x);
    double y = MAX(a.y, b.y);
    PwBox shared = {x, y, MIN(pw_box_right(a), pw_box_right(b)) - x,
                    MIN(pw_box_bottom(a), pw_box_bottom(b)) - y};
    return pw_box_is_empty(shared) ? (PwBox){x, y, 0, 0} : shared;
}

PwBox pw_box_union(PwBox a, PwBox b)
{
    double x = MIN(a.x, b.x);
    double y = MIN(a.y, b.y);
    return (PwBox){x, y, MAX(pw_box_right(a), pw_box_right(b)) - x,
                   MAX(pw_box_bottom(a), pw_box_bottom(b)) - y};
}

gboolean pw_box_encloses(PwBox outer, PwBox inner)
{
    return outer.x <= inner.x && outer.y <= inner.y && pw_box_right(inner) <= pw_box_right(outer) &&
           pw_box_bottom(inner) <= pw_box_bottom(outer);
}

gboolean pw_box_holds(PwBox box, PwPoint point)
{
    return box.x <= point.x && point.x < pw_box_right(box) && box.y <= point.y &&
           point.y < pw_box_bottom(box);
}

PwPoint pw_box_centre(PwBox box)
{
    return (PwPoint){box.x + box.width / 2, box.y + box.height / 2};
}
