/* Cells in rows, painted as one scaled image: ten times as fast as rectangles. */
#pragma once

#include "figures/basin-canvas.h"

typedef struct {
  BasinRect rect;
  guint columns;
  guint count; /* the last row may be short */
} BasinGrid;

/* The largest square cells that fit, centred in `room`. With `columns` 0, it chooses them. */
BasinGrid basin_grid_fit(BasinRect room, guint count, guint columns);
guint basin_grid_count_rows(const BasinGrid *grid);
BasinRect basin_grid_get_cell(const BasinGrid *grid, guint index);
/* The cell at a position, or -1. */
int basin_grid_find(const BasinGrid *grid, double x, double y);

void basin_grid_paint_pixels(const BasinGrid *grid, const BasinCanvas *canvas,
                             const guint32 *pixels);
void basin_grid_paint(const BasinGrid *grid, const BasinCanvas *canvas, const BasinScale *scale,
                      const float *values);
/* Parts the cells with lines of `color`, if they are large enough. */
void basin_grid_rule(const BasinGrid *grid, const BasinCanvas *canvas, BasinColor color);
/* Writes a minus sign in each cell that is clearly negative, if the cells are large enough: the two
 * sides of a diverging scale differ only in hue. */
void basin_grid_mark_signs(const BasinGrid *grid, const BasinCanvas *canvas,
                           const BasinScale *scale, const float *values);
