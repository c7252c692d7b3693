#include "solver/geometry.h"

/* Keeps rounding from pushing a box at the very limit of a tolerance out of a range. */
#define SLACK 1e-6

/* Edges this close are equal: 0.1 + 0.2 is 0.3. */
#define ROUNDING 1e-9

PwEdges pw_edges_around(PwEdges a, PwEdges b)
{
    if (!pw_edges_known(&a) || !pw_edges_known(&b)) {
        return pw_edges_unknown();
    }
    for (int near = PW_LEFT, far = PW_RIGHT; near <= PW_TOP; near++, far++) {
        a.at[near] = MIN(a.at[near], b.at[near]);
        a.at[far] = MAX(a.at[far], b.at[far]);
    }
    return a;
}

PwEdges pw_edges_shared(PwEdges a, PwEdges b)
{
    if (!pw_edges_known(&a) || !pw_edges_known(&b)) {
        return pw_edges_unknown();
    }
    return pw_edges_of(pw_box_intersect(pw_edges_box(a), pw_edges_box(b)));
}

static double extent(const PwEdges *box, PwSide near)
{
    return box->at[near + 2] - box->at[near];
}

static double centre(const PwEdges *box, PwSide near)
{
    return (box->at[near] + box->at[near + 2]) / 2;
}

static double gap(const PwEdges *a, const PwEdges *b, PwSide near)
{
    return MAX(a->at[near], b->at[near]) - MIN(a->at[near + 2], b->at[near + 2]);
}

static double overhang(const PwEdges *outer, const PwEdges *inner, PwSide near)
{
    return MAX(outer->at[near] - inner->at[near], inner->at[near + 2] - outer->at[near + 2]);
}

static PwSide aligned_side(PwOp op)
{
    static const PwSide sides[] = {PW_LEFT, PW_RIGHT, PW_TOP, PW_BOTTOM};
    return sides[op - PW_OP_LEFTALIGNED];
}

/* The relation holds where this is negative, and at zero too unless it is strict. */
static double excess(PwOp op, const PwEdges *a, const PwEdges *b, double tolerance)
{
    switch (op) {
    case PW_OP_LEFTTO:
        return a->at[PW_RIGHT] - b->at[PW_LEFT];
    case PW_OP_RIGHTTO:
        return b->at[PW_RIGHT] - a->at[PW_LEFT];
    case PW_OP_ABOVE:
        return a->at[PW_BOTTOM] - b->at[PW_TOP];
    case PW_OP_BELOW:
        return b->at[PW_BOTTOM] - a->at[PW_TOP];
    case PW_OP_CONTAINS:
    case PW_OP_ENCLOSES:
        return MAX(overhang(a, b, PW_LEFT), overhang(a, b, PW_TOP));
    case PW_OP_OVER:
        return MAX(gap(a, b, PW_LEFT), gap(a, b, PW_TOP));
    case PW_OP_HCENTERED:
        return fabs(centre(a, PW_LEFT) - centre(b, PW_LEFT)) - tolerance;
    case PW_OP_VCENTERED:
        return fabs(centre(a, PW_TOP) - centre(b, PW_TOP)) - tolerance;
    case PW_OP_SMALLER:
        return extent(a, PW_LEFT) * extent(a, PW_TOP) - extent(b, PW_LEFT) * extent(b, PW_TOP);
    case PW_OP_EQUAL:
        /* A size is a difference of edges, which is not exact for decimal fractions. */
        return MAX(fabs(extent(a, PW_LEFT) - extent(b, PW_LEFT)),
                   fabs(extent(a, PW_TOP) - extent(b, PW_TOP))) -
               SLACK;
    default:
        return fabs(a->at[aligned_side(op)] - b->at[aligned_side(op)]) - tolerance;
    }
}

static gboolean is_strict(PwOp op)
{
    return op == PW_OP_CONTAINS || op == PW_OP_OVER || op == PW_OP_SMALLER;
}

gboolean pw_edges_relate(PwOp op, const PwEdges *a, const PwEdges *b, double tolerance)
{
    double by = excess(op, a, b, tolerance);
    return is_strict(op) ? by < -ROUNDING : by <= ROUNDING;
}

double pw_edges_miss(PwOp op, const PwEdges *a, const PwEdges *b, double tolerance, gboolean negated)
{
    if (pw_edges_relate(op, a, b, tolerance) != negated) {
        return 0;
    }
    double by = fabs(excess(op, a, b, tolerance));
    if (op == PW_OP_SMALLER) {
        by /= MAX(1, MAX(extent(a, PW_LEFT), extent(a, PW_TOP)));
    }
    /* Where reaching the limit is not enough, it takes a pixel more. */
    return by + (is_strict(op) != negated);
}

PwRange pw_range_all(void)
{
    return (PwRange){{{-INFINITY, -INFINITY, -INFINITY, -INFINITY}},
                     {{INFINITY, INFINITY, INFINITY, INFINITY}}};
}

static void at_least(PwRange *range, int side, double limit)
{
    range->low.at[side] = MAX(range->low.at[side], limit);
}

static void at_most(PwRange *range, int side, double limit)
{
    range->high.at[side] = MIN(range->high.at[side], limit);
}

static void narrow_axis(PwRange *range, PwOp op, gboolean swapped, const PwEdges *other, PwSide near)
{
    int far = (int)near + 2;
    if (op == PW_OP_OVER) {
        at_most(range, near, other->at[far]);
        at_least(range, far, other->at[near]);
    } else if (swapped) {
        at_least(range, near, other->at[near]);
        at_most(range, far, other->at[far]);
    } else {
        at_most(range, near, other->at[near]);
        at_least(range, far, other->at[far]);
    }
}

void pw_range_narrow(PwRange *range, PwOp op, gboolean swapped, const PwEdges *other, double tolerance)
{
    if (op <= PW_OP_BELOW) {
        int near = op <= PW_OP_RIGHTTO ? PW_LEFT : PW_TOP;
        if ((op == PW_OP_LEFTTO || op == PW_OP_ABOVE) != swapped) {
            at_most(range, near + 2, other->at[near]);
        } else {
            at_least(range, near, other->at[near + 2]);
        }
    } else if (op <= PW_OP_OVER) {
        narrow_axis(range, op, swapped, other, PW_LEFT);
        narrow_axis(range, op, swapped, other, PW_TOP);
    } else if (op <= PW_OP_BOTTOMALIGNED) {
        PwSide side = aligned_side(op);
        at_least(range, side, other->at[side] - tolerance - SLACK);
        at_most(range, side, other->at[side] + tolerance + SLACK);
    }
}
