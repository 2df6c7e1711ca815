#include "figures/memory/basin-memory-figures.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "figures/basin-board.h"
#include "figures/basin-grid.h"

enum {
  MOST_SHOWN = 6,
  ROWS = 3
};

typedef struct {
  BasinBoard board;
  BasinShiftStudy *study;
  guint shown;
  float *pictures[ROWS]; /* the cues, and each network's outputs */
  BasinScale scale;
} ShiftFigure;

static const char *get_row_title(guint row) {
  const char *const titles[ROWS] = {_("Moved cue"), _("Plain MLP"), _("Tangent prop")};
  return titles[row];
}

static void draw(BasinBoard *board, const BasinCanvas *canvas, BasinRect room) {
  const ShiftFigure *self = (ShiftFigure *)board;
  const BasinShiftStudy *study = self->study;
  const double em = canvas->em, margin = 6.5 * em;
  const double side = MIN((room.width - margin) / self->shown, 0.15 * room.height);
  const double left = room.x + margin + (room.width - margin - self->shown * side) / 2;
  const BasinRect names = basin_rect_cut_top(&room, 1.3 * em);
  for (guint i = 0; i < self->shown; i++)
    basin_canvas_text(canvas, study->names[i], left + (i + 0.5) * side, names.y,
                      &(BasinText){BASIN_SMALL, .across = 0.5, .width = side});
  for (guint row = 0; row < ROWS; row++) {
    const BasinRect strip = basin_rect_cut_top(&room, side);
    const guint units = (row ? study->pictures.targets : study->pictures.cues)->columns;
    basin_canvas_text(canvas, get_row_title(row), left - em / 3, strip.y + side / 2,
                      &(BasinText){.across = 1, .down = 0.5, .width = margin - em / 3, .lines = 2});
    for (guint i = 0; i < self->shown; i++) {
      const BasinRect cell = {left + i * side, strip.y, side, side};
      const BasinGrid grid = basin_grid_fit(basin_rect_inset(cell, em / 6, em / 6), units,
                                            row ? study->output_width : study->width);
      basin_grid_paint(&grid, canvas, &self->scale, self->pictures[row] + (gsize)i * units);
    }
  }
  basin_legend_draw_scale(canvas, &self->scale, _("Value"), basin_rect_cut_top(&room, 1.6 * em));
  basin_board_draw_plots(board, canvas, room);
}

static void clear(BasinBoard *board) {
  ShiftFigure *self = (ShiftFigure *)board;
  for (guint row = 0; row < ROWS; row++)
    g_free(self->pictures[row]);
  basin_shift_study_unref(self->study);
}

static float *dup_floats(const BasinArray *array) {
  float *values = g_new(float, basin_array_count(array));
  basin_array_store_floats(array, values);
  return values;
}

BasinFigure *basin_shift_figure_new(const BasinShiftStudy *study, double right, double down) {
  ShiftFigure *self =
      basin_board_new(sizeof *self, 1, (const char *[]){"network", "shift", "rmse", NULL});
  BasinBoard *board = &self->board;
  board->draw = draw;
  board->clear = clear;
  self->study = basin_shift_study_ref(study);
  const BasinArray *targets = study->pictures.targets;
  self->shown = MIN(targets->rows, MOST_SHOWN);
  double low = 0, high = 0;
  for (gsize i = 0; i < basin_array_count(targets); i++) {
    low = MIN(low, targets->values[i]);
    high = MAX(high, targets->values[i]);
  }
  self->scale = basin_scale_for_range(low, high);

  BasinPlot *plot = basin_board_add_plot(
      board, NULL, &(BasinAxis){_("Shift in pixels (mean of four directions)")},
      &(BasinAxis){_("RMS error"), .from_zero = TRUE});
  g_autoptr(BasinArray) moved = basin_shift_study_dup_moved(study, right, down);
  self->pictures[0] = dup_floats(moved);
  double errors[2];
  for (guint uses = 0; uses < 2; uses++) {
    g_autoptr(BasinArray) outputs = basin_mlp_apply(study->networks[uses], moved);
    self->pictures[1 + uses] = dup_floats(outputs);
    errors[uses] =
        basin_array_distance(outputs, targets) / sqrt((double)basin_array_count(targets));
    basin_board_add_series(board, plot,
                           &(BasinSeries){get_row_title(1 + uses), BASIN_SHIFT_STEPS, study->shifts,
                                          study->errors[uses], .ink = uses ? 0 : 1,
                                          .marker = BASIN_MARKER_CIRCLE + uses});
    for (guint step = 0; step < BASIN_SHIFT_STEPS; step++)
      basin_board_add_cells(board, get_row_title(1 + uses), 2,
                            (double[]){study->shifts[step], study->errors[uses][step]});
  }
  board->finding = g_strdup_printf(
      _("At this shift the error is %s with tangent prop, and %s without."),
      basin_number_format_fixed(errors[1], 2).text, basin_number_format_fixed(errors[0], 2).text);
  board->note = g_strdup(_("Two new networks learned only the unmoved pictures."));
  return &board->figure;
}
