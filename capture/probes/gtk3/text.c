/* Marks for text: one for each line that Pango or cairo draws, with the ink of each character. */
#include "capture/probes/gtk3/marks.h"

/* A line on its way into a mark. Positions are in Pango's units, from the start of its baseline. */
typedef struct {
    PwWriter *writer;
    cairo_matrix_t to_device;
    PwBox clip;
    const char *text;
    guint32 n_clusters;
} Line;

typedef struct {
    PangoGlyphItem *glyphs;
    int x;
} Run;

/* A text view draws a line run by run through a renderer of its own, and only a run comes with its cairo_t.
 */
static struct {
    gboolean open;
    cairo_t *cr;             /* of the line's first run, or NULL */
    cairo_pattern_t *source; /* of that run */
} rendering;

static PwBox to_device(const Line *line, PangoRectangle rectangle)
{
    return pw_marks_to_device(&line->to_device,
                              (PwBox){rectangle.x, rectangle.y, rectangle.width, rectangle.height});
}

static gboolean is_ellipsis(const PangoGlyphItem *run)
{
    return (run->item->analysis.flags & PANGO_ANALYSIS_FLAG_IS_ELLIPSIS) != 0;
}

static gboolean is_near(PwBox box, PwBox clip)
{
    return box.x <= pw_box_right(clip) && pw_box_right(box) >= clip.x && box.y <= pw_box_bottom(clip) &&
           pw_box_bottom(box) >= clip.y;
}

static void write_clusters(Line *line, Run run)
{
    PangoGlyphString *glyphs = run.glyphs->glyphs;
    gboolean rtl = run.glyphs->item->analysis.level % 2 != 0;
    int x = run.x + (rtl ? pango_glyph_string_get_width(glyphs) : 0);
    PangoGlyphItemIter cluster;
    for (gboolean more = pango_glyph_item_iter_init_start(&cluster, run.glyphs, line->text); more;
         more = pango_glyph_item_iter_next_cluster(&cluster)) {
        int first = rtl ? cluster.end_glyph + 1 : cluster.start_glyph;
        int end = rtl ? cluster.start_glyph + 1 : cluster.end_glyph;
        int width = 0;
        for (int i = first; i < end; i++) {
            width += glyphs->glyphs[i].geometry.width;
        }
        PangoRectangle ink;
        pango_glyph_string_extents_range(glyphs, first, end, run.glyphs->item->analysis.font, &ink, NULL);
        ink.x += rtl ? x - width : x;
        ink.y -= run.glyphs->y_offset;
        x += rtl ? -width : width;
        PwBox box = to_device(line, ink);
        if (pw_box_is_empty(box) ? box.x >= line->clip.x && box.x <= pw_box_right(line->clip)
                                 : is_near(box, line->clip)) {
            pw_writer_string(line->writer, line->text + cluster.start_index,
                             (size_t)(cluster.end_index - cluster.start_index));
            pw_writer_box(line->writer, box);
            line->n_clusters++;
        }
    }
}

static int compare_offsets(gconstpointer a, gconstpointer b)
{
    return ((const Run *)a)->glyphs->item->offset - ((const Run *)b)->glyphs->item->offset;
}

/* Runs come from left to right, and are written in the order of reading. */
static void write_runs(Line *line, const GSList *runs)
{
    g_autoptr(GArray) ordered = g_array_new(FALSE, FALSE, sizeof(Run));
    for (int x = 0; runs; runs = runs->next) {
        Run run = {runs->data, x + ((PangoGlyphItem *)runs->data)->start_x_offset};
        x = run.x + pango_glyph_string_get_width(run.glyphs->glyphs) + run.glyphs->end_x_offset;
        if (!is_ellipsis(run.glyphs) && run.glyphs->glyphs->num_glyphs > 0) {
            g_array_append_val(ordered, run);
        }
    }
    g_array_sort(ordered, compare_offsets);
    size_t place = pw_writer_reserve(line->writer);
    for (guint i = 0; i < ordered->len; i++) {
        write_clusters(line, g_array_index(ordered, Run, i));
    }
    pw_writer_patch(line->writer, place, line->n_clusters);
}

static guint32 count_missing(const GSList *runs)
{
    guint32 missing = 0;
    for (; runs; runs = runs->next) {
        const PangoGlyphString *glyphs = ((PangoGlyphItem *)runs->data)->glyphs;
        for (int i = 0; i < glyphs->num_glyphs; i++) {
            missing += (glyphs->glyphs[i].glyph & PANGO_GLYPH_UNKNOWN_FLAG) != 0;
        }
    }
    return missing;
}

/* The colour of `run`, which markup may set or fade. */
static guint32 color_of(cairo_t *cr, const PangoGlyphItem *run)
{
    guint32 own = 0;
    double alpha = 1;
    for (const GSList *item = run->item->analysis.extra_attrs; item; item = item->next) {
        PangoAttrType type = ((const PangoAttribute *)item->data)->klass->type;
        if (type == PANGO_ATTR_FOREGROUND) {
            PangoColor color = ((const PangoAttrColor *)item->data)->color;
            own = (guint32)(color.red >> 8) << 24 | (guint32)(color.green >> 8) << 16 |
                  (guint32)(color.blue >> 8) << 8 | 0xFFU;
        } else if (type == PANGO_ATTR_FOREGROUND_ALPHA) {
            alpha = ((const PangoAttrInt *)item->data)->value / (double)G_MAXUINT16;
        }
    }
    return pw_marks_faded(cr, own, alpha);
}

/* `extents` are the ink and the logical box, and `origin` is in the user's coordinates. */
static void record_runs(cairo_t *cr, const char *text, const GSList *runs, const PangoRectangle extents[2],
                        PwPoint origin, PwMarkFlags flags)
{
    Line line = {.text = text, .clip = pw_marks_clip(cr)};
    cairo_get_matrix(cr, &line.to_device);
    cairo_matrix_translate(&line.to_device, origin.x, origin.y);
    cairo_matrix_scale(&line.to_device, 1.0 / PANGO_SCALE, 1.0 / PANGO_SCALE);
    PwBox box = to_device(&line, extents[1]);
    if (!runs || !is_near(box, line.clip)) {
        return;
    }
    int start = G_MAXINT;
    int end = 0;
    for (const GSList *item = runs; item; item = item->next) {
        const PangoGlyphItem *run = item->data;
        flags |= is_ellipsis(run) ? PW_MARK_ELIDED : 0;
        start = MIN(start, run->item->offset);
        end = MAX(end, run->item->offset + run->item->length);
    }
    line.writer = pw_marks_begin(cr, PW_MARK_TEXT, flags, color_of(cr, runs->data));
    if (line.writer) {
        pw_writer_box(line.writer, box);
        pw_writer_box(line.writer, to_device(&line, extents[0]));
        pw_writer_coordinate(line.writer, line.to_device.y0);
        pw_writer_u32(line.writer, count_missing(runs));
        pw_writer_string(line.writer, text + start, (size_t)MIN(end - start, PW_STATE_MAX_TEXT));
        write_runs(&line, runs);
    }
}

static void record_line(cairo_t *cr, PangoLayoutLine *line, PwPoint origin, PwMarkFlags flags)
{
    if (line->layout) {
        PangoRectangle extents[2];
        pango_layout_line_get_extents(line, &extents[0], &extents[1]);
        record_runs(cr, pango_layout_get_text(line->layout), line->runs, extents, origin,
                    flags | (line->resolved_dir == PANGO_DIRECTION_RTL ? PW_MARK_RTL : 0));
    }
}

static PwPoint current_point(cairo_t *cr)
{
    PwPoint point;
    cairo_get_current_point(cr, &point.x, &point.y);
    return point;
}

/* Whether Pango will draw more than glyphs: an underline, a background or an embedded shape. */
static gboolean is_decorated(const PangoLayoutLine *line)
{
    for (const GSList *runs = line->runs; runs; runs = runs->next) {
        for (const GSList *item = ((PangoGlyphItem *)runs->data)->item->analysis.extra_attrs; item;
             item = item->next) {
            PangoAttrType type = ((PangoAttribute *)item->data)->klass->type;
            if (type == PANGO_ATTR_UNDERLINE || type == PANGO_ATTR_STRIKETHROUGH ||
                type == PANGO_ATTR_BACKGROUND || type == PANGO_ATTR_SHAPE) {
                return TRUE;
            }
        }
    }
    return FALSE;
}

static void show_layout(cairo_t *cr, PangoLayout *layout)
{
    if (!PANGO_IS_LAYOUT(layout)) {
        return;
    }
    PwPoint corner = current_point(cr);
    gboolean decorated = FALSE;
    for (const GSList *lines = pango_layout_get_lines_readonly(layout); lines; lines = lines->next) {
        decorated |= is_decorated(lines->data);
    }
    /* Decorations are recorded before their text, so that a background does not hide it. */
    if (decorated || pw_marks_must_draw(cr)) {
        pw_shim_record_within(decorated ? pw_marks_recorder() : NULL);
        pango_cairo_show_layout(cr, layout);
    }
    PangoLayoutIter *lines = pango_layout_get_iter(layout);
    do {
        PangoRectangle box;
        pango_layout_iter_get_line_extents(lines, NULL, &box);
        PwPoint origin = {corner.x + pango_units_to_double(box.x),
                          corner.y + pango_units_to_double(pango_layout_iter_get_baseline(lines))};
        record_line(cr, pango_layout_iter_get_line_readonly(lines), origin, 0);
    } while (pango_layout_iter_next_line(lines));
    pango_layout_iter_free(lines);
}

static void show_layout_line(cairo_t *cr, PangoLayoutLine *line)
{
    if (pw_marks_must_draw(cr)) {
        pango_cairo_show_layout_line(cr, line);
    }
    if (line) {
        record_line(cr, line, current_point(cr), PW_MARK_TOKEN);
    }
}

static void show_glyph_item(cairo_t *cr, const char *text, PangoGlyphItem *run)
{
    if (pw_marks_must_draw(cr)) {
        pango_cairo_show_glyph_item(cr, text, run);
    }
    if (!rendering.open) {
        PangoRectangle extents[2];
        pango_glyph_string_extents(run->glyphs, run->item->analysis.font, &extents[0], &extents[1]);
        record_runs(cr, text, &(GSList){run, NULL}, extents, current_point(cr),
                    PW_MARK_TOKEN | (run->item->analysis.level % 2 ? PW_MARK_RTL : 0));
    } else if (!rendering.cr) {
        rendering.cr = cr;
        rendering.source = cairo_pattern_reference(cairo_get_source(cr));
    }
}

static void draw_layout_line(PangoRenderer *renderer, PangoLayoutLine *line, int x, int y)
{
    gboolean nested = rendering.open;
    rendering.open = TRUE;
    pw_shim_record_within(pw_marks_recorder());
    pango_renderer_draw_layout_line(renderer, line, x, y);
    rendering.open = nested;
    if (rendering.cr && !nested) {
        cairo_t *cr = g_steal_pointer(&rendering.cr);
        cairo_save(cr);
        cairo_set_source(cr, rendering.source);
        record_line(cr, line, (PwPoint){pango_units_to_double(x), pango_units_to_double(y)}, 0);
        cairo_restore(cr);
        cairo_pattern_destroy(rendering.source);
    }
}

/* GTK draws the shadow of a text with a renderer that serves nothing else. */
static void draw_layout(PangoRenderer *renderer, PangoLayout *layout, int x, int y)
{
    gboolean muted = pw_marks_mute(g_strcmp0(G_OBJECT_TYPE_NAME(renderer), "GtkFillLayoutRenderer") == 0);
    pw_shim_record_within(pw_marks_recorder());
    pango_renderer_draw_layout(renderer, layout, x, y);
    pw_marks_mute(muted);
}

static void show_text(cairo_t *cr, const char *text)
{
    PwPoint pen = current_point(cr);
    PwWriter *writer =
        text && g_utf8_validate(text, -1, NULL) ? pw_marks_begin(cr, PW_MARK_TEXT, 0, 0) : NULL;
    if (writer) {
        cairo_matrix_t matrix;
        cairo_font_extents_t font;
        cairo_text_extents_t ink;
        cairo_get_matrix(cr, &matrix);
        cairo_matrix_translate(&matrix, pen.x, pen.y);
        cairo_font_extents(cr, &font);
        cairo_text_extents(cr, text, &ink);
        pw_writer_box(writer, pw_marks_to_device(&matrix, (PwBox){0, -font.ascent, ink.x_advance,
                                                                  font.ascent + font.descent}));
        pw_writer_box(writer, pw_marks_to_device(
                                  &matrix, (PwBox){ink.x_bearing, ink.y_bearing, ink.width, ink.height}));
        pw_writer_coordinate(writer, matrix.y0);
        pw_writer_u32(writer, 0);
        pw_writer_string(writer, text, PW_STATE_MAX_TEXT);
        glong length = g_utf8_strlen(text, PW_STATE_MAX_TEXT);
        pw_writer_u32(writer, (guint32)length);
        for (const char *at = text; length-- > 0; at = g_utf8_next_char(at)) {
            char character[8] = "";
            cairo_text_extents(cr, g_utf8_strncpy(character, at, 1), &ink);
            pw_writer_string(writer, character, sizeof character);
            pw_writer_box(writer, pw_marks_to_device(
                                      &matrix, (PwBox){ink.x_bearing, ink.y_bearing, ink.width, ink.height}));
            cairo_matrix_translate(&matrix, ink.x_advance, ink.y_advance);
        }
    }
    /* It also moves the current point. */
    cairo_show_text(cr, text);
}

void pw_text_divert(PwRecorder *recorder)
{
    recorder->pango_cairo_show_layout = show_layout;
    recorder->pango_cairo_show_layout_line = show_layout_line;
    recorder->pango_cairo_show_glyph_item = show_glyph_item;
    recorder->pango_renderer_draw_layout_line = draw_layout_line;
    recorder->pango_renderer_draw_layout = draw_layout;
    recorder->cairo_show_text = show_text;
}
