#include <glib/gi18n-lib.h>

#include "figures/basin-board.h"
#include "figures/landscape/basin-landscape-figures.h"

static const struct {
  const char *name, *title;
  BasinLine line;
  BasinMarker marker;
} ways[BASIN_N_STORAGES] = {
    {"hebbian", N_("One Hebbian step"), BASIN_LINE_SOLID, BASIN_MARKER_CIRCLE},
    {"backpropagation", N_("Backpropagation"), BASIN_LINE_DASHED, BASIN_MARKER_SQUARE},
};

static char *dup_method(const BasinCapacity *capacity) {
  return g_strdup_printf(
      _("Cues have %u%% of their units flipped, and a recall ends with %u%% of the units right. "
        "Backpropagation has %u epochs, each with new cues. %u networks per point; seed %s."),
      BASIN_CAPACITY_FLIPPED, BASIN_CAPACITY_MATCHED, BASIN_CAPACITY_EPOCHS, BASIN_CAPACITY_REPEATS,
      basin_number_format_fixed(capacity->seed, 0).text);
}

static char *dup_finding(const BasinCapacity *capacity) {
  const guint last = capacity->levels - 1;
  return g_strdup_printf(
      _("With %u random patterns in %u units, Hebbian storage recalls %.0f%% of them and "
        "backpropagation %.0f%%."),
      capacity->stored[last], capacity->units,
      100 * capacity->recalled[BASIN_STORAGE_HEBBIAN][last].mean,
      100 * capacity->recalled[BASIN_STORAGE_BACKPROPAGATION][last].mean);
}

static void add_way(BasinBoard *board, BasinPlot *plot, const BasinCapacity *capacity,
                    BasinStorage way) {
  double x[BASIN_CAPACITY_LEVELS], y[BASIN_CAPACITY_LEVELS];
  double low[BASIN_CAPACITY_LEVELS], high[BASIN_CAPACITY_LEVELS];
  for (guint level = 0; level < capacity->levels; level++) {
    const BasinEstimate *share = &capacity->recalled[way][level];
    x[level] = capacity->stored[level];
    y[level] = share->mean;
    low[level] = MAX(share->low, 0);
    high[level] = MIN(share->high, 1);
    basin_board_add_cells(board, ways[way].name, 5,
                          (double[]){x[level], share->mean, share->low, share->high, share->n});
  }
  basin_plot_add(plot, &(BasinSeries){_(ways[way].title), capacity->levels, x, y, low, high, way,
                                      ways[way].line, ways[way].marker});
}

BasinFigure *basin_capacity_figure_new(const BasinCapacity *capacity) {
  g_return_val_if_fail(capacity->levels > 0, NULL);
  BasinBoard *board = basin_board_new(
      sizeof *board, 1, (const char *[]){"storage", "patterns", "mean", "low", "high", "n", NULL});
  board->note = dup_method(capacity);
  board->finding = dup_finding(capacity);
  g_autofree char *across =
      g_strdup_printf(_("Random patterns stored in %u units"), capacity->units);
  BasinPlot *plot = basin_board_add_plot(
      board, NULL, &(BasinAxis){across, 0, 0.42 * capacity->units, .whole = TRUE},
      &(BasinAxis){_("Patterns recalled"), 0, 1, .percent = TRUE});
  /* xgettext: no-c-format */
  basin_plot_set_interval_label(plot, _("95% confidence interval"));
  for (BasinStorage way = 0; way < BASIN_N_STORAGES; way++)
    add_way(board, plot, capacity, way);
  return &board->figure;
}
