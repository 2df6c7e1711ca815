/* Where a table's cells lie, and drawing those that are in sight. The headings and the first
 * column stay in place as the rest scrolls. */
#pragma once

#include "editing/basin-cells.h"
#include "figures/basin-canvas.h"

typedef struct {
  const BasinCells *cells;
  double em;
  gboolean upright; /* some headings are too long to lie across their columns */
  double scroll_x, scroll_y;
} BasinCellLayout;

typedef struct {
  int row;
  guint column;
} BasinCellPlace;

gboolean basin_cells_need_upright_headings(const BasinCells *cells);
/* Including the empty one at the end of a table that grows. */
guint basin_cells_count_lines(const BasinCells *cells);

/* `x` and `y` are where the part that scrolls begins; the size is that of the whole table. */
BasinRect basin_cell_layout_get_extent(const BasinCellLayout *layout);
BasinRect basin_cell_layout_get_cell(const BasinCellLayout *layout, BasinCellPlace place);
/* The nearest cell. */
BasinCellPlace basin_cell_layout_find(const BasinCellLayout *layout, double x, double y);

void basin_cell_layout_draw(const BasinCellLayout *layout, const BasinCanvas *canvas,
                            BasinRange selection, BasinCellPlace cursor, gboolean focused);
