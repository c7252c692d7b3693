#include "capture/probes/gtk/line.h"

/* A line on its way into a mark. */
typedef struct {
    PwWriter *writer;
    cairo_matrix_t to_device;
    PwBox clip;
    const char *text;
    guint32 n_clusters;
} Output;

typedef struct {
    PangoGlyphItem *glyphs;
    int x;
} Run;

static PwBox to_device(const Output *out, PangoRectangle rectangle)
{
    return pw_marks_to_device(&out->to_device,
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

static void write_clusters(Output *out, Run run)
{
    PangoGlyphString *glyphs = run.glyphs->glyphs;
    gboolean rtl = run.glyphs->item->analysis.level % 2 != 0;
    int x = run.x + (rtl ? pango_glyph_string_get_width(glyphs) : 0);
    PangoGlyphItemIter cluster;
    for (gboolean more = pango_glyph_item_iter_init_start(&cluster, run.glyphs, out->text); more;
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
        PwBox box = to_device(out, ink);
        if (pw_box_is_empty(box) ? box.x >= out->clip.x && box.x <= pw_box_right(out->clip)
                                 : is_near(box, out->clip)) {
            pw_writer_string(out->writer, out->text + cluster.start_index,
                             (size_t)(cluster.end_index - cluster.start_index));
            pw_writer_box(out->writer, box);
            out->n_clusters++;
        }
    }
}

static int compare_offsets(gconstpointer a, gconstpointer b)
{
    return ((const Run *)a)->glyphs->item->offset - ((const Run *)b)->glyphs->item->offset;
}

/* Runs come from left to right, and are written in the order of reading. */
static void write_runs(Output *out, const GSList *runs)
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
    size_t place = pw_writer_reserve(out->writer);
    for (guint i = 0; i < ordered->len; i++) {
        write_clusters(out, g_array_index(ordered, Run, i));
    }
    pw_writer_patch(out->writer, place, out->n_clusters);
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

PwLine pw_line_from_layout(PangoLayoutLine *line)
{
    PwLine made = {.text = pango_layout_get_text(line->layout),
                   .runs = line->runs,
                   .flags = line->resolved_dir == PANGO_DIRECTION_RTL ? PW_MARK_RTL : 0};
    pango_layout_line_get_extents(line, &made.ink, &made.logical);
    for (const GSList *item = line->runs; item; item = item->next) {
        made.flags |= is_ellipsis(item->data) ? PW_MARK_ELIDED : 0;
    }
    return made;
}

cairo_matrix_t pw_line_matrix(cairo_matrix_t matrix, PwPoint origin)
{
    cairo_matrix_translate(&matrix, origin.x, origin.y);
    cairo_matrix_scale(&matrix, 1.0 / PANGO_SCALE, 1.0 / PANGO_SCALE);
    return matrix;
}

gboolean pw_line_shows(const PwLine *line, const cairo_matrix_t *matrix, PwBox clip)
{
    return line->runs && is_near(to_device(&(Output){.to_device = *matrix}, line->logical), clip);
}

void pw_line_write(PwWriter *writer, const PwLine *line, const cairo_matrix_t *matrix, PwBox clip)
{
    Output out = {.writer = writer, .to_device = *matrix, .clip = clip, .text = line->text};
    int start = G_MAXINT;
    int end = 0;
    for (const GSList *item = line->runs; item; item = item->next) {
        const PangoGlyphItem *run = item->data;
        start = MIN(start, run->item->offset);
        end = MAX(end, run->item->offset + run->item->length);
    }
    pw_writer_box(writer, to_device(&out, line->logical));
    pw_writer_box(writer, to_device(&out, line->ink));
    pw_writer_coordinate(writer, matrix->y0);
    pw_writer_u32(writer, count_missing(line->runs));
    pw_writer_string(writer, line->text + start, (size_t)MIN(end - start, PW_STATE_MAX_TEXT));
    write_runs(&out, line->runs);
}
