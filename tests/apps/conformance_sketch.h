/* What the conformance programs for GTK draw in their drawing area. */
#pragma once

#include <cairo.h>
#include <glib.h>

static inline void conformance_sketch(cairo_t *cr)
{
    cairo_set_source_rgb(cr, 0, 0, 0.5);
    cairo_rectangle(cr, 10, 10, 60, 40);
    cairo_fill(cr);
    cairo_arc(cr, 110, 30, 20, 0, 2 * G_PI);
    cairo_fill(cr);
    cairo_move_to(cr, 150, 50);
    cairo_line_to(cr, 190, 50);
    cairo_line_to(cr, 170, 10);
    cairo_fill(cr);
    cairo_set_line_width(cr, 1);
    cairo_move_to(cr, 10, 70.5);
    cairo_line_to(cr, 190, 70.5);
    cairo_stroke(cr);
    cairo_set_font_size(cr, 14);
    cairo_move_to(cr, 10, 100);
    cairo_show_text(cr, "Plot");
}
