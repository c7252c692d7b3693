#include "capture/outline.h"

#include <math.h>

/* Points nearer than this, in pixels, are the same. cairo keeps 1/256 of a pixel. */
#define SAME 0.02
#define CURVE_STEPS 6

typedef struct {
    PwPoint centre, radius;
} Ellipse;

static gboolean same_point(PwPoint a, PwPoint b)
{
    return fabs(a.x - b.x) < SAME && fabs(a.y - b.y) < SAME;
}

static void add_vertex(GArray *vertices, PwVertex vertex)
{
    if (vertices->len == 0 ||
        !same_point(g_array_index(vertices, PwVertex, vertices->len - 1).at, vertex.at)) {
        g_array_append_val(vertices, vertex);
    }
}

void pw_outline_add_line(GArray *vertices, PwPoint to)
{
    add_vertex(vertices, (PwVertex){to, FALSE});
}

void pw_outline_add_curve(GArray *vertices, PwPoint control1, PwPoint control2, PwPoint to)
{
    if (vertices->len == 0) {
        pw_outline_add_line(vertices, control1);
    }
    PwPoint from = g_array_index(vertices, PwVertex, vertices->len - 1).at;
    for (int i = 1; i <= CURVE_STEPS; i++) {
        double t = (double)i / CURVE_STEPS;
        double s = 1 - t;
        double weights[] = {s * s * s, 3 * s * s * t, 3 * s * t * t, t * t * t};
        PwPoint at = {
            weights[0] * from.x + weights[1] * control1.x + weights[2] * control2.x + weights[3] * to.x,
            weights[0] * from.y + weights[1] * control1.y + weights[2] * control2.y + weights[3] * to.y};
        add_vertex(vertices, (PwVertex){at, TRUE});
    }
}

static PwBox bounds(const PwVertex *path, guint n)
{
    PwPoint low = path[0].at;
    PwPoint high = low;
    for (guint i = 1; i < n; i++) {
        low = (PwPoint){MIN(low.x, path[i].at.x), MIN(low.y, path[i].at.y)};
        high = (PwPoint){MAX(high.x, path[i].at.x), MAX(high.y, path[i].at.y)};
    }
    return (PwBox){low.x, low.y, high.x - low.x, high.y - low.y};
}

static double cross(PwPoint origin, PwPoint a, PwPoint b)
{
    return (a.x - origin.x) * (b.y - origin.y) - (a.y - origin.y) * (b.x - origin.x);
}

static double enclosed_area(const PwVertex *path, guint n)
{
    double twice = 0;
    for (guint i = 2; i < n; i++) {
        twice += cross(path[0].at, path[i - 1].at, path[i].at);
    }
    return fabs(twice) / 2;
}

static gboolean is_on_the_way(PwPoint from, PwPoint point, PwPoint to)
{
    double onward = (point.x - from.x) * (to.x - point.x) + (point.y - from.y) * (to.y - point.y);
    return onward >= 0 && fabs(cross(from, point, to)) <= SAME * hypot(to.x - from.x, to.y - from.y);
}

/* Keeps the vertices at which the path turns, and returns their number. */
static guint keep_corners(PwVertex *path, guint n, gboolean closed)
{
    guint kept = 1;
    for (guint i = 1; i < n; i++) {
        gboolean last = i == n - 1;
        if ((last && !closed) || !is_on_the_way(path[kept - 1].at, path[i].at, path[last ? 0 : i + 1].at)) {
            path[kept++] = path[i];
        }
    }
    if (closed && kept > 3 && is_on_the_way(path[kept - 1].at, path[0].at, path[1].at)) {
        path[0] = path[--kept];
    }
    return kept;
}

static gboolean both_at(double a, double b, double edge)
{
    return fabs(a - edge) < 0.1 && fabs(b - edge) < 0.1;
}

/* Whether each straight step runs along an edge of `box`, and the curves cut off no more than corners. */
static gboolean is_rectangle(const PwVertex *path, guint n, const PwOutline *outline)
{
    PwBox box = outline->box;
    double straight = 0;
    for (guint i = 0; i < n; i++) {
        PwPoint from = path[i ? i - 1 : n - 1].at;
        PwPoint to = path[i].at;
        if (path[i].curved || same_point(from, to)) {
            continue;
        }
        if (!both_at(from.x, to.x, box.x) && !both_at(from.x, to.x, pw_box_right(box)) &&
            !both_at(from.y, to.y, box.y) && !both_at(from.y, to.y, pw_box_bottom(box))) {
            return FALSE;
        }
        straight++;
    }
    return straight > 0 && outline->area >= 0.77 * box.width * box.height;
}

/* Gauss-Jordan elimination of four equations; the solution is left in the last column. */
static gboolean solve(double rows[4][5])
{
    for (int pivot = 0; pivot < 4; pivot++) {
        double scale = rows[pivot][pivot];
        if (fabs(scale) < 1e-12) {
            return FALSE;
        }
        for (int column = 0; column < 5; column++) {
            rows[pivot][column] /= scale;
        }
        for (int row = 0; row < 4; row++) {
            double factor = row == pivot ? 0 : rows[row][pivot];
            for (int column = 0; column < 5; column++) {
                rows[row][column] -= factor * rows[pivot][column];
            }
        }
    }
    return TRUE;
}

/* The least-squares fit of x² + a y² + b x + c y + d = 0. For a circle, a is held at 1. */
static gboolean fit(const PwVertex *path, guint n, gboolean circle, Ellipse *ellipse)
{
    PwPoint origin = path[n / 2].at;
    double rows[4][5] = {{circle, 0, 0, 0, circle}};
    for (guint i = 0; i < n; i++) {
        double x = path[i].at.x - origin.x;
        double y = path[i].at.y - origin.y;
        double terms[] = {circle ? 0 : y * y, x, y, 1, -x * x - (circle ? y * y : 0)};
        for (int row = 0; row < 4; row++) {
            for (int column = 0; column < 5; column++) {
                rows[row][column] += terms[row] * terms[column];
            }
        }
    }
    if (!solve(rows) || rows[0][4] <= 0) {
        return FALSE;
    }
    double a = rows[0][4];
    PwPoint centre = {-rows[1][4] / 2, -rows[2][4] / (2 * a)};
    double squared = centre.x * centre.x + a * centre.y * centre.y - rows[3][4];
    *ellipse = (Ellipse){{origin.x + centre.x, origin.y + centre.y}, {sqrt(squared), sqrt(squared / a)}};
    return squared > 0 && MAX(ellipse->radius.x, ellipse->radius.y) < 1e5;
}

static PwPoint on_unit_circle(const Ellipse *ellipse, PwPoint point)
{
    return (PwPoint){(point.x - ellipse->centre.x) / ellipse->radius.x,
                     (ellipse->centre.y - point.y) / ellipse->radius.y};
}

static gboolean lies_on(const PwVertex *path, guint n, const Ellipse *ellipse)
{
    /* cairo lets a Bézier curve stray a tenth of a pixel from the arc that it stands for. */
    double radius = MIN(ellipse->radius.x, ellipse->radius.y);
    double tolerance = 0.12 / radius + 0.001;
    for (guint i = 0; i < n; i++) {
        PwPoint unit = on_unit_circle(ellipse, path[i].at);
        if (fabs(sqrt(unit.x * unit.x + unit.y * unit.y) - 1) > tolerance) {
            return FALSE;
        }
    }
    return TRUE;
}

static double to_grid(double value)
{
    return round(value * 8) / 8;
}

static void measure_arc(const PwVertex *path, guint n, const Ellipse *ellipse, PwOutline *outline)
{
    PwPoint first = on_unit_circle(ellipse, path[0].at);
    PwPoint previous = first;
    double turn = 0;
    for (guint i = 1; i < n; i++) {
        PwPoint unit = on_unit_circle(ellipse, path[i].at);
        turn += atan2(cross((PwPoint){0, 0}, previous, unit), previous.x * unit.x + previous.y * unit.y);
        previous = unit;
    }
    double start = atan2(first.y, first.x) + MIN(turn, 0);
    outline->kind = fabs(turn) > 1.99 * G_PI ? PW_SHAPE_ELLIPSE : PW_SHAPE_ARC;
    if (outline->kind == PW_SHAPE_ARC) {
        outline->start = fmod(round(start * 180 / G_PI) + 720, 360);
        outline->extent = round(fabs(turn) * 180 / G_PI);
    }
    outline->box = (PwBox){to_grid(ellipse->centre.x - ellipse->radius.x),
                           to_grid(ellipse->centre.y - ellipse->radius.y), to_grid(2 * ellipse->radius.x),
                           to_grid(2 * ellipse->radius.y)};
}

/* An arc or ellipse is one unbroken run of curves, with at most a line to it and a line from it. */
static gboolean recognise_round(const PwVertex *path, guint n, PwOutline *outline)
{
    guint first = n > 1 && !path[1].curved ? 1 : 0;
    guint end = first + 1;
    while (end < n && path[end].curved) {
        end++;
    }
    if (end - first < CURVE_STEPS || n - end > (first ? 1U : 2U)) {
        return FALSE;
    }
    Ellipse ellipse;
    const PwVertex *run = path + first;
    guint length = end - first;
    if (!(fit(run, length, TRUE, &ellipse) && lies_on(run, length, &ellipse)) &&
        !(fit(run, length, FALSE, &ellipse) && lies_on(run, length, &ellipse))) {
        return FALSE;
    }
    measure_arc(run, length, &ellipse, outline);
    return TRUE;
}

/* Toolkits draw a circle as a rectangle whose corners are so round that next to no edge is left. */
static gboolean is_ellipse(const PwVertex *path, guint n, const PwOutline *outline)
{
    Ellipse inscribed = {pw_box_centre(outline->box), {outline->box.width / 2, outline->box.height / 2}};
    return n >= 3 * CURVE_STEPS && !pw_box_is_empty(outline->box) &&
           outline->area > 0.75 * outline->box.width * outline->box.height && lies_on(path, n, &inscribed);
}

PwOutline pw_outline_recognise(GArray *vertices, gboolean closed)
{
    PwVertex *path = &g_array_index(vertices, PwVertex, 0);
    guint n = vertices->len;
    gboolean returns = n > 2 && same_point(path[0].at, path[n - 1].at);
    gboolean curved = FALSE;
    for (guint i = 0; i < n; i++) {
        curved |= path[i].curved;
    }
    closed |= returns;

    PwOutline outline = {.kind = PW_SHAPE_POINT, .box = bounds(path, n), .area = enclosed_area(path, n)};
    if (n == 1 || (curved && recognise_round(path, n, &outline))) {
        return outline;
    }
    if (closed && curved && is_ellipse(path, n, &outline)) {
        outline.kind = PW_SHAPE_ELLIPSE;
    } else if (closed && outline.area > 0 && is_rectangle(path, n, &outline)) {
        outline.kind = PW_SHAPE_RECTANGLE;
    } else {
        outline.n_corners = keep_corners(path, returns ? n - 1 : n, closed);
        outline.kind = outline.n_corners > 2 && (closed || curved) ? PW_SHAPE_POLYGON : PW_SHAPE_LINE;
    }
    return outline;
}
