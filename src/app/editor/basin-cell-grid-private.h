/* Shared by the files that make up BasinCellGrid. */
#pragma once

#include "app/editor/basin-cell-grid.h"
#include "app/session/basin-worker.h"

struct _BasinCellGrid {
  GtkWidget parent;
  BasinCells *cells;
  gboolean upright;
  gboolean allocating;
  GtkAdjustment *adjustments[2]; /* by GtkOrientation */
  BasinCellPlace cursor, anchor; /* the selection's corners */
  GtkWidget *entry;
  gboolean typing;
  gboolean overtyping;  /* begun with a character, so the arrow keys still move on */
  GtkLabel *message;    /* why the last edit was refused */
  BasinWorker *copier;  /* NULL until the first copy */
  gboolean paste_waits; /* for it */
};

BasinCellLayout basin_cell_grid_get_layout(BasinCellGrid *self);
/* As the user does. With `extend`, the selection's other corner stays. */
void basin_cell_grid_move(BasinCellGrid *self, BasinCellPlace place, gboolean extend);
void basin_cell_grid_end_typing(BasinCellGrid *self);
void basin_cell_grid_init_input(BasinCellGrid *self);

gboolean basin_cell_grid_is_editable(BasinCellGrid *self);
/* These work on the selection. Filling gives FALSE if it is refused at once. */
gboolean basin_cell_grid_fill(BasinCellGrid *self, const char *text, const char *title);
void basin_cell_grid_copy(BasinCellGrid *self);
