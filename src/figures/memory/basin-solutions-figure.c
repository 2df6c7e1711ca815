#include "figures/memory/basin-memory-figures.h"

#include <glib/gi18n-lib.h>

#include "figures/basin-board.h"
#include "figures/basin-grid.h"

typedef struct {
  BasinBoard board;
  BasinSolutions *solutions;
  float *weights[BASIN_N_SOLVERS];
  BasinScale scale;
  BasinGrid grids[BASIN_N_SOLVERS];
} SolutionsFigure;

enum {
  N_MEASURES = 4
};

static void draw_row(const BasinCanvas *canvas, BasinRect row, double margin, const char *name,
                     const BasinNumber *values) {
  const double width = (row.width - margin) / BASIN_N_SOLVERS, middle = row.y + row.height / 2;
  basin_canvas_line(canvas, (BasinPoint){row.x, row.y}, (BasinPoint){row.x + row.width, row.y},
                    canvas->line, canvas->palette->rule);
  basin_canvas_text(canvas, name, row.x, middle, &(BasinText){.down = 0.5, .width = margin});
  for (BasinSolver solver = 0; solver < BASIN_N_SOLVERS; solver++)
    basin_canvas_text(canvas, values[solver].text, row.x + margin + (solver + 0.5) * width, middle,
                      &(BasinText){.across = 0.5, .down = 0.5, .width = width});
}

static void draw(BasinBoard *board, const BasinCanvas *canvas, BasinRect room) {
  SolutionsFigure *self = (SolutionsFigure *)board;
  const double em = canvas->em, margin = MIN(9 * em, room.width / 4);
  const char *const names[N_MEASURES] = {_("Residual"), _("Size of weights"), _("Inputs used"),
                                         _("Gap to the SVD")};
  BasinNumber values[N_MEASURES][BASIN_N_SOLVERS];
  for (BasinSolver solver = 0; solver < BASIN_N_SOLVERS; solver++) {
    const BasinSolution *solution = &self->solutions->by[solver];
    const double measures[] = {solution->residual, solution->norm, solution->used_rows,
                               solution->difference};
    for (guint i = 0; i < N_MEASURES; i++)
      values[i][solver] = basin_number_format(measures[i]);
  }
  basin_legend_draw_scale(canvas, &self->scale, _("Weight"),
                          basin_rect_cut_bottom(&room, 1.8 * em));
  for (guint i = N_MEASURES; i-- > 0;)
    draw_row(canvas, basin_rect_cut_bottom(&room, 1.6 * em), margin, names[i], values[i]);

  const BasinRect side = basin_rect_cut_left(&room, margin);
  basin_canvas_text(canvas,
                    _("A row for each input, the constant last, and a column for each output"),
                    side.x, side.y + side.height / 2,
                    &(BasinText){BASIN_SMALL, .color = canvas->palette->muted, .down = 0.5,
                                 .width = side.width - em, .lines = 6});
  const double width = room.width / BASIN_N_SOLVERS;
  for (BasinSolver solver = 0; solver < BASIN_N_SOLVERS; solver++) {
    BasinRect column = basin_rect_cut_left(&room, width);
    const BasinRect top = basin_rect_cut_top(&column, 2.6 * em);
    basin_canvas_text(
        canvas, basin_solver_get_title(solver), top.x + width / 2, top.y + top.height,
        &(BasinText){.bold = TRUE, .across = 0.5, .down = 1, .width = width, .lines = 2});
    const BasinArray *weights = self->solutions->by[solver].weights;
    self->grids[solver] = (BasinGrid){basin_rect_inset(column, 0.4 * em, 0.5 * em),
                                      weights->columns, basin_array_count(weights)};
    basin_grid_paint(&self->grids[solver], canvas, &self->scale, self->weights[solver]);
    basin_canvas_outline(canvas, self->grids[solver].rect, 0, canvas->line, canvas->palette->rule);
  }
}

static BasinPick pick(const BasinBoard *board, double x, double y) {
  const SolutionsFigure *self = (const SolutionsFigure *)board;
  for (BasinSolver solver = 0; solver < BASIN_N_SOLVERS; solver++) {
    const BasinGrid *grid = &self->grids[solver];
    const int cell = grid->count > 0 ? basin_grid_find(grid, x, y) : -1;
    if (cell >= 0)
      return (BasinPick){
          BASIN_PICK_POINT,
          .text = g_strdup_printf(_("Input %u to output %u: %s"), cell / grid->columns + 1,
                                  cell % grid->columns + 1,
                                  basin_number_format(self->weights[solver][cell]).text)};
  }
  return (BasinPick){0};
}

static void clear(BasinBoard *board) {
  SolutionsFigure *self = (SolutionsFigure *)board;
  for (BasinSolver solver = 0; solver < BASIN_N_SOLVERS; solver++)
    g_free(self->weights[solver]);
  basin_solutions_free(self->solutions);
}

BasinFigure *basin_solutions_figure_new(BasinSolutions *solutions) {
  SolutionsFigure *self = basin_board_new(
      sizeof *self, 1,
      (const char *[]){"solver", "residual", "norm", "inputs_used", "relative_difference", NULL});
  BasinBoard *board = &self->board;
  board->draw = draw;
  board->pick = pick;
  board->clear = clear;
  self->solutions = solutions;

  const BasinArray *shape = solutions->by[0].weights;
  const gsize count = basin_array_count(shape);
  double reach = 0;
  for (BasinSolver solver = 0; solver < BASIN_N_SOLVERS; solver++) {
    const BasinSolution *solution = &solutions->by[solver];
    self->weights[solver] = g_new(float, count);
    basin_array_store_floats(solution->weights, self->weights[solver]);
    /* The basic solution's weights can be far larger, and would leave the others pale. */
    if (solver == BASIN_SOLVER_SVD)
      reach = basin_values_get_reach(self->weights[solver], count, 0);
    basin_board_add_cells(
        board, basin_solver_get_title(solver), N_MEASURES,
        (double[]){solution->residual, solution->norm, solution->used_rows, solution->difference});
  }
  self->scale = basin_scale_around_zero(reach);
  self->scale.open_ended =
      basin_values_get_reach(self->weights[BASIN_SOLVER_PIVOTED_QR], count, 0) > self->scale.high;

  board->finding =
      g_strdup(solutions->rank < shape->rows ? _("Many weights fit equally well: three solvers "
                                                 "take the smallest, and QR leaves inputs out.")
                                             : _("One set of weights fits best, so the solvers "
                                                 "differ only by their rounding errors."));
  board->note = g_strdup_printf(
      _("Samples: %u. Inputs, with the constant: %u. Rank: %u. Condition number: %s, which the "
        "normal equations square. The gap is a share of the SVD’s weights."),
      solutions->samples, shape->rows, solutions->rank,
      basin_number_format(solutions->condition).text);
  return &board->figure;
}
