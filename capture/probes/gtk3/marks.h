/* Recording what a window draws. The window is drawn again, with the shim diverting each operation here. */
#pragma once

#include "capture/probes/gtk3/tree.h"

/* Writes the count and the marks of all windows of `tree`. FALSE if one of them could not be drawn, since it
 * awaits its layout. */
gboolean pw_marks_write(PwTree *tree);

/* Whether drawing on `cr` must really happen: the program may keep any surface but the recording's own. */
gboolean pw_marks_must_draw(cairo_t *cr);

const PwRecorder *pw_marks_recorder(void);

/* Drops the marks that are begun while this is set, and returns the earlier setting. */
gboolean pw_marks_mute(gboolean muted);

/* `color`, or with 0 that of the source of `cr`, at `alpha` of its opacity. */
guint32 pw_marks_faded(cairo_t *cr, guint32 color, double alpha);

/* Starts a mark on `cr`, and returns the writer for the rest of its record, in device coordinates; or NULL if
 * it is not wanted. A `color` of 0 stands for that of the source. */
PwWriter *pw_marks_begin(cairo_t *cr, PwMarkKind kind, PwMarkFlags flags, guint32 color);

/* The box around `box`, which is in the user's coordinates, in those of the device. */
PwBox pw_marks_to_device(const cairo_matrix_t *matrix, PwBox box);

/* Adds the marks that are on `source` to those of `cr`, moved by `shift` and within `area`. FALSE if it is
 * an image with none. */
gboolean pw_marks_replay(cairo_t *cr, cairo_surface_t *source, PwPoint shift, PwBox area, double alpha);

/* The box around the clip of `cr`, in device coordinates. */
PwBox pw_marks_clip(cairo_t *cr);

/* Fill in their functions of the recorder. */
void pw_paths_divert(PwRecorder *recorder);
void pw_text_divert(PwRecorder *recorder);
