/* The mark for one line of text that Pango has laid out, with the ink of each character. */
#pragma once

#include "capture/probes/gtk/marks.h"

/* Positions are in Pango's units, from the start of the baseline. */
typedef struct {
    const char *text; /* that the offsets of the runs refer to */
    const GSList *runs;
    PangoRectangle ink, logical;
    PwMarkFlags flags;
} PwLine;

/* It borrows from `line`, which must still have its layout. */
PwLine pw_line_from_layout(PangoLayoutLine *line);

/* What takes a line's positions to the device, where `matrix` does that for `origin`. */
cairo_matrix_t pw_line_matrix(cairo_matrix_t matrix, PwPoint origin);

gboolean pw_line_shows(const PwLine *line, const cairo_matrix_t *matrix, PwBox clip);

/* Writes the rest of the mark's record. */
void pw_line_write(PwWriter *writer, const PwLine *line, const cairo_matrix_t *matrix, PwBox clip);
