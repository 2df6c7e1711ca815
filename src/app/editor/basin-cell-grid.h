/* A table that works as a spreadsheet does, at any size. Put it in a GtkScrolledWindow.
 *
 * It hands its edits to the session of the panel that it is in, which then gives it new cells. It
 * emits "selected" when the user moves. */
#pragma once

#include <gtk/gtk.h>

#include "app/editor/basin-cell-layout.h"

#define BASIN_TYPE_CELL_GRID (basin_cell_grid_get_type())
G_DECLARE_FINAL_TYPE(BasinCellGrid, basin_cell_grid, BASIN, CELL_GRID, GtkWidget)

/* The selection stays where it is, as far as it can. */
void basin_cell_grid_take_cells(BasinCellGrid *self, BasinCells *cells);
const BasinCells *basin_cell_grid_get_cells(BasinCellGrid *self);

BasinCellPlace basin_cell_grid_get_cursor(BasinCellGrid *self);
BasinRange basin_cell_grid_get_selection(BasinCellGrid *self);
/* Brings the cell into sight, and drops whatever was being typed. */
void basin_cell_grid_select(BasinCellGrid *self, BasinCellPlace place);
void basin_cell_grid_select_rows(BasinCellGrid *self, guint first, guint count, guint column);
/* Opens the cell at the cursor for typing. */
void basin_cell_grid_begin_typing(BasinCellGrid *self);
void basin_cell_grid_paste(BasinCellGrid *self);
