/* A figure that is mostly plots: a finding in words, a legend, plots in a grid, and a table. */
#pragma once

#include "figures/basin-plot.h"

typedef struct BasinBoard BasinBoard;

struct BasinBoard {
  BasinFigure figure;
  char *finding;         /* stands at the top; may be NULL, like the next two */
  char *note;            /* stands under it */
  char *description;     /* by default, those two */
  gboolean picks_states; /* its plots have states along x */
  GPtrArray *plots;
  guint columns; /* of plots */
  GArray *keys;
  BasinTable *table;

  /* A figure with more to it sets these. `draw` takes the place of basin_board_draw_plots(). */
  void (*draw)(BasinBoard *board, const BasinCanvas *canvas, BasinRect room);
  BasinPick (*pick)(const BasinBoard *board, double x, double y);
  void (*clear)(BasinBoard *board);
};

/* `size` is that of a struct that starts with the board. `headings` are the table's. */
gpointer basin_board_new(gsize size, guint columns, const char *const *headings);

/* The board owns the plot.   `title` may be NULL. */
BasinPlot *basin_board_add_plot(BasinBoard *board, const char *title, const BasinAxis *x,
                                const BasinAxis *y);
/* Adds a series to a plot, and its label to a shared legend that takes the place of the plot's. */
void basin_board_add_series(BasinBoard *board, BasinPlot *plot, const BasinSeries *series);
/* Appends cells to the table: any text, and then numbers. */
void basin_board_add_cells(BasinBoard *board, const char *text, guint count, const double *numbers);

void basin_board_draw_plots(BasinBoard *board, const BasinCanvas *canvas, BasinRect room);
