#include "capture/probes/gtk3/marks.h"

#include <math.h>

/* Beyond these a snapshot has no further marks. */
#define MAX_MARKS 50000
#define MAX_BYTES (PW_PROTOCOL_MAX_BODY / 4)

typedef struct {
    PwMark head;
    guint body; /* its place in `starts` */
} Mark;

/* The marks on one surface. Editors draw each line on a spare surface and copy that to the window. */
typedef struct {
    GArray *marks;
    guint pass;      /* of the recording in which they were made */
    gboolean copied; /* the next mark starts it afresh */
} Sheet;

typedef struct {
    GtkWidget *widget;
    int number;
    gulong handler; /* that draws what GTK leaves out, or 0 */
} Painter;

static struct {
    PwRecorder functions;
    guint draw_signal;
    PwTree *tree;
    GdkWindow *window;
    cairo_surface_t *target;
    guint pass;       /* counts the windows that were recorded */
    GArray *painters; /* the widgets that are drawing, outermost first */
    PwWriter bodies;
    GArray *starts; /* gsize: where each body starts */
    gboolean muted;
    gboolean refused;
} recording;

static void sheet_free(gpointer data)
{
    g_array_unref(((Sheet *)data)->marks);
    g_free(data);
}

/* A sheet hangs on its surface. A reference would not do: librsvg aborts if one of its surfaces has another.
 */
static const cairo_user_data_key_t sheet_key;

static Sheet *sheet_of(cairo_surface_t *surface)
{
    Sheet *sheet = cairo_surface_get_user_data(surface, &sheet_key);
    return sheet && sheet->pass == recording.pass ? sheet : NULL;
}

static void add_mark(cairo_t *cr, const Mark *mark)
{
    cairo_surface_t *surface = cairo_get_group_target(cr);
    Sheet *sheet = sheet_of(surface);
    if (!sheet || sheet->copied) {
        sheet = g_new(Sheet, 1);
        *sheet = (Sheet){g_array_new(FALSE, FALSE, sizeof(Mark)), recording.pass, FALSE};
        if (cairo_surface_set_user_data(surface, &sheet_key, sheet, sheet_free) != CAIRO_STATUS_SUCCESS) {
            sheet_free(sheet);
            return;
        }
    }
    if (sheet->marks->len < MAX_MARKS) {
        g_array_append_val(sheet->marks, *mark);
    }
}

/* Nothing tells when a widget has finished, but its signal is then no longer being emitted. */
static int current_painter(void)
{
    for (; recording.painters->len > 0; g_array_set_size(recording.painters, recording.painters->len - 1)) {
        const Painter *painter = &g_array_index(recording.painters, Painter, recording.painters->len - 1);
        const GSignalInvocationHint *hint = g_signal_get_invocation_hint(painter->widget);
        if (hint && hint->signal_id == recording.draw_signal) {
            return painter->number;
        }
    }
    return PW_NO_WIDGET;
}

static void painter_clear(gpointer data)
{
    Painter *painter = data;
    g_clear_signal_handler(&painter->handler, painter->widget);
    g_object_unref(painter->widget);
}

/* A tree view that bypasses its cache of pixels leaves the clip on its rows, and so loses its headers. */
static gboolean draw_headers(GtkTreeView *view, cairo_t *cr)
{
    g_autoptr(GList) columns = gtk_tree_view_get_columns(view);
    for (GList *item = columns; item; item = item->next) {
        GtkWidget *button = gtk_tree_view_column_get_button(item->data);
        if (button && gtk_widget_get_parent(button) == GTK_WIDGET(view)) {
            gtk_container_propagate_draw(GTK_CONTAINER(view), button, cr);
        }
    }
    return FALSE;
}

/* GTK asks this of each widget just before it draws it, and skips the signal if nobody is connected. */
static gboolean wants_signal(gpointer instance, guint signal)
{
    if (signal != recording.draw_signal) {
        return FALSE;
    }
    current_painter();
    Painter painter = {g_object_ref(instance), pw_tree_number(recording.tree, instance), 0};
    if (GTK_IS_TREE_VIEW(instance) && gtk_tree_view_get_headers_visible(instance)) {
        painter.handler = g_signal_connect_after(instance, "draw", G_CALLBACK(draw_headers), NULL);
    }
    g_array_append_val(recording.painters, painter);
    return TRUE;
}

static gboolean excuses(const char *function)
{
    gboolean ours = recording.painters->len == 0 && strcmp(function, "gtk_widget_draw") == 0;
    recording.refused |= ours;
    return ours;
}

static gpointer copy_event(void)
{
    GdkEvent *event = gdk_event_new(GDK_EXPOSE);
    event->expose.window = g_object_ref(recording.window);
    event->expose.area =
        (GdkRectangle){0, 0, gdk_window_get_width(recording.window), gdk_window_get_height(recording.window)};
    event->expose.region = cairo_region_create_rectangle(&event->expose.area);
    return event;
}

gboolean pw_marks_must_draw(cairo_t *cr)
{
    return cairo_get_group_target(cr) != recording.target;
}

const PwRecorder *pw_marks_recorder(void)
{
    return &recording.functions;
}

gboolean pw_marks_mute(gboolean muted)
{
    gboolean before = recording.muted;
    recording.muted = muted;
    return before;
}

PwBox pw_marks_to_device(const cairo_matrix_t *matrix, PwBox box)
{
    double across[] = {matrix->xx * box.width, matrix->yx * box.width};
    double down[] = {matrix->xy * box.height, matrix->yy * box.height};
    return (PwBox){matrix->xx * box.x + matrix->xy * box.y + matrix->x0 + MIN(across[0], 0) + MIN(down[0], 0),
                   matrix->yx * box.x + matrix->yy * box.y + matrix->y0 + MIN(across[1], 0) + MIN(down[1], 0),
                   fabs(across[0]) + fabs(down[0]), fabs(across[1]) + fabs(down[1])};
}

PwBox pw_marks_clip(cairo_t *cr)
{
    cairo_matrix_t matrix;
    double edges[4];
    cairo_get_matrix(cr, &matrix);
    cairo_identity_matrix(cr);
    cairo_clip_extents(cr, &edges[0], &edges[1], &edges[2], &edges[3]);
    cairo_set_matrix(cr, &matrix);
    return (PwBox){edges[0], edges[1], edges[2] - edges[0], edges[3] - edges[1]};
}

static guint32 pack(const double rgba[4])
{
    guint32 color = 0;
    for (int i = 0; i < 4; i++) {
        color = color << 8 | (guint32)lround(CLAMP(rgba[i], 0, 1) * 255);
    }
    return color;
}

/* A gradient goes by the mean of its stops. */
static guint32 color_of(cairo_pattern_t *source)
{
    double rgba[4] = {0, 0, 0, 0};
    int n_stops = 0;
    if (cairo_pattern_get_rgba(source, &rgba[0], &rgba[1], &rgba[2], &rgba[3]) == CAIRO_STATUS_SUCCESS) {
        return pack(rgba);
    }
    if (cairo_pattern_get_color_stop_count(source, &n_stops) != CAIRO_STATUS_SUCCESS) {
        return 0x808080FFU;
    }
    for (int i = 0; i < n_stops; i++) {
        double stop[4];
        cairo_pattern_get_color_stop_rgba(source, i, NULL, &stop[0], &stop[1], &stop[2], &stop[3]);
        for (int channel = 0; channel < 4; channel++) {
            rgba[channel] += stop[channel] / n_stops;
        }
    }
    return pack(rgba);
}

static guint32 faded(guint32 color, double alpha)
{
    return (color & ~0xFFU) | (guint32)lround((color & 0xFFU) * CLAMP(alpha, 0, 1));
}

guint32 pw_marks_faded(cairo_t *cr, guint32 color, double alpha)
{
    return faded(color ? color : color_of(cairo_get_source(cr)), alpha);
}

PwWriter *pw_marks_begin(cairo_t *cr, PwMarkKind kind, PwMarkFlags flags, guint32 color)
{
    /* A surface with no colour is a mask, from which a shadow is made. */
    if (recording.muted || recording.bodies.length > MAX_BYTES || cairo_status(cr) != CAIRO_STATUS_SUCCESS ||
        cairo_get_operator(cr) == CAIRO_OPERATOR_CLEAR ||
        cairo_surface_get_content(cairo_get_group_target(cr)) == CAIRO_CONTENT_ALPHA) {
        return NULL;
    }
    Mark mark = {{kind, flags, current_painter(), .clip = pw_marks_clip(cr)}, recording.starts->len};
    if (kind != PW_MARK_IMAGE) {
        mark.head.color = color ? color : color_of(cairo_get_source(cr));
    }
    if (pw_box_is_empty(mark.head.clip) || (kind != PW_MARK_IMAGE && (mark.head.color & 0xFFU) == 0)) {
        return NULL;
    }
    if (cairo_get_operator(cr) != CAIRO_OPERATOR_OVER && cairo_get_operator(cr) != CAIRO_OPERATOR_SOURCE) {
        mark.head.flags &= ~PW_MARK_SOLID;
    }
    add_mark(cr, &mark);
    g_array_append_val(recording.starts, recording.bodies.length);
    return &recording.bodies;
}

static Mark moved(Mark mark, PwPoint shift, PwBox area)
{
    mark.head.origin = (PwPoint){mark.head.origin.x + shift.x, mark.head.origin.y + shift.y};
    mark.head.clip.x += shift.x;
    mark.head.clip.y += shift.y;
    mark.head.clip = pw_box_intersect(mark.head.clip, area);
    return mark;
}

gboolean pw_marks_replay(cairo_t *cr, cairo_surface_t *source, PwPoint shift, PwBox area, double alpha)
{
    Sheet *sheet = sheet_of(source);
    if (!sheet || source == cairo_get_group_target(cr)) {
        /* A group in which nothing was drawn is no image. */
        return cairo_surface_get_type(source) == CAIRO_SURFACE_TYPE_RECORDING;
    }
    area = pw_box_intersect(area, pw_marks_clip(cr));
    for (guint i = 0; i < sheet->marks->len && !recording.muted; i++) {
        Mark mark = moved(g_array_index(sheet->marks, Mark, i), shift, area);
        mark.head.color = faded(mark.head.color, alpha);
        mark.head.flags &= alpha < 1 && mark.head.kind == PW_MARK_IMAGE ? ~PW_MARK_SOLID : ~0;
        if (!pw_box_is_empty(mark.head.clip)) {
            add_mark(cr, &mark);
        }
    }
    sheet->copied = TRUE;
    return TRUE;
}

static void write_mark(PwWriter *writer, const Mark *mark)
{
    const gsize *starts = &g_array_index(recording.starts, gsize, mark->body);
    gsize end = mark->body + 1 < recording.starts->len ? starts[1] : recording.bodies.length;
    pw_writer_mark(writer, &mark->head);
    pw_writer_bytes(writer, recording.bodies.data + starts[0], end - starts[0]);
}

/* The target is a recording surface, because GTK's scrolled views then bypass their caches of pixels. */
static guint32 write_window(PwTree *tree, GtkWidget *window)
{
    if (!gtk_widget_get_mapped(window)) {
        return 0;
    }
    recording.window = gtk_widget_get_window(window);
    PwBox box = pw_box_from_rectangle(pw_tree_place(tree, recording.window)->box);
    recording.target = cairo_recording_surface_create(CAIRO_CONTENT_COLOR_ALPHA,
                                                      &(cairo_rectangle_t){0, 0, box.width, box.height});
    cairo_t *cr = cairo_create(recording.target);
    pw_shim_record(&recording.functions);
    gtk_widget_draw(window, cr);
    pw_shim_record(NULL);
    cairo_destroy(cr);

    const Sheet *sheet = sheet_of(recording.target);
    guint32 count = 0;
    tree->writer->failed |= recording.bodies.failed;
    for (; sheet && count < sheet->marks->len && tree->writer->length < 3 * (gsize)MAX_BYTES; count++) {
        Mark mark = moved(g_array_index(sheet->marks, Mark, count), (PwPoint){box.x, box.y}, box);
        write_mark(tree->writer, &mark);
    }
    recording.pass++;
    g_array_set_size(recording.painters, 0);
    g_array_set_size(recording.starts, 0);
    recording.bodies.length = 0;
    cairo_surface_destroy(recording.target);
    return count;
}

static void prepare(void)
{
    recording.functions =
        (PwRecorder){.wants_signal = wants_signal, .excuses = excuses, .copy_event = copy_event};
    pw_paths_divert(&recording.functions);
    pw_text_divert(&recording.functions);
    recording.draw_signal = g_signal_lookup("draw", GTK_TYPE_WIDGET);
    recording.painters = g_array_new(FALSE, FALSE, sizeof(Painter));
    g_array_set_clear_func(recording.painters, painter_clear);
    recording.starts = g_array_new(FALSE, FALSE, sizeof(gsize));
}

gboolean pw_marks_write(PwTree *tree)
{
    if (!recording.painters) {
        prepare();
    }
    recording.tree = tree;
    recording.refused = FALSE;
    size_t place = pw_writer_reserve(tree->writer);
    guint32 count = 0;
    for (guint i = 0; i < tree->windows->len; i++) {
        count += write_window(tree, tree->windows->pdata[i]);
    }
    pw_writer_patch(tree->writer, place, count);
    return !recording.refused;
}
