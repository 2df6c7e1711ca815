/* Drawing into the bytes of a PNG, SVG or PDF file. */
#pragma once

#include "figures/basin-figure.h"

/* `output` must outlive the drawing. */
cairo_t *basin_picture_begin(BasinPicture picture, double width, double height, GString *output);
/* Completes `output`, and destroys `cr`. */
gboolean basin_picture_finish(cairo_t *cr, GString *output, GError **error);
