#include <glib/gi18n-lib.h>

#include "figures/basin-plot.h"
#include "figures/landscape/basin-landscape-figures.h"

static const struct {
  const char *name, *title;
  BasinLine line;
  BasinMarker marker;
} ways[BASIN_N_STORAGES] = {
    {"hebbian", N_("One Hebbian step"), BASIN_LINE_SOLID, BASIN_MARKER_CIRCLE},
    {"backpropagation", N_("Backpropagation"), BASIN_LINE_DASHED, BASIN_MARKER_SQUARE},
};

typedef struct {
  BasinFigure figure;
  BasinCapacity capacity;
  BasinPlot *plot;
} CapacityFigure;

static char *dup_method(const BasinCapacity *capacity) {
  return g_strdup_printf(
      _("Cues have %u%% of their units flipped, and a recall ends with %u%% of the units right. "
        "Backpropagation has %u epochs, each with new cues. %u networks per point; seed %s."),
      BASIN_CAPACITY_FLIPPED, BASIN_CAPACITY_MATCHED, BASIN_CAPACITY_EPOCHS, BASIN_CAPACITY_REPEATS,
      basin_number_format_fixed(capacity->seed, 0).text);
}

static void draw(BasinFigure *figure, const BasinCanvas *canvas) {
  CapacityFigure *self = (CapacityFigure *)figure;
  BasinRect room = basin_canvas_get_room(canvas);
  g_autofree char *method = dup_method(&self->capacity);
  const BasinText style = {BASIN_SMALL, .color = canvas->palette->muted, .width = room.width,
                           .lines = 4};
  BasinRect foot =
      basin_rect_cut_bottom(&room, basin_canvas_measure(canvas, method, 0, 0, &style).height);
  basin_canvas_text(canvas, method, foot.x, foot.y, &style);
  basin_rect_cut_bottom(&room, 0.4 * canvas->em);
  basin_plot_draw(self->plot, canvas, room);
}

static BasinPick pick(const BasinFigure *figure, double x, double y) {
  return basin_plot_pick(((const CapacityFigure *)figure)->plot, x, y);
}

static BasinTable *tabulate(const BasinFigure *figure) {
  const BasinCapacity *capacity = &((const CapacityFigure *)figure)->capacity;
  BasinTable *table =
      basin_table_new((const char *[]){"storage", "patterns", "mean", "low", "high", "n", NULL});
  for (BasinStorage way = 0; way < BASIN_N_STORAGES; way++) {
    for (guint level = 0; level < capacity->levels; level++) {
      const BasinEstimate *share = &capacity->recalled[way][level];
      basin_table_add_text(table, ways[way].name);
      const double row[] = {capacity->stored[level], share->mean, share->low, share->high,
                            share->n};
      for (gsize i = 0; i < G_N_ELEMENTS(row); i++)
        basin_table_add_number(table, row[i]);
    }
  }
  return table;
}

static char *describe(const BasinFigure *figure) {
  const BasinCapacity *capacity = &((const CapacityFigure *)figure)->capacity;
  const guint last = capacity->levels - 1;
  return g_strdup_printf(
      _("With %u random patterns in %u units, Hebbian storage recalls %.0f%% of them and "
        "backpropagation %.0f%%."),
      capacity->stored[last], capacity->units,
      100 * capacity->recalled[BASIN_STORAGE_HEBBIAN][last].mean,
      100 * capacity->recalled[BASIN_STORAGE_BACKPROPAGATION][last].mean);
}

static void clear(BasinFigure *figure) {
  basin_plot_free(((CapacityFigure *)figure)->plot);
}

static void add_way(BasinPlot *plot, const BasinCapacity *capacity, BasinStorage way) {
  double x[BASIN_CAPACITY_LEVELS], y[BASIN_CAPACITY_LEVELS];
  double low[BASIN_CAPACITY_LEVELS], high[BASIN_CAPACITY_LEVELS];
  for (guint level = 0; level < capacity->levels; level++) {
    const BasinEstimate *share = &capacity->recalled[way][level];
    x[level] = capacity->stored[level];
    y[level] = share->mean;
    low[level] = MAX(share->low, 0);
    high[level] = MIN(share->high, 1);
  }
  basin_plot_add(plot, &(BasinSeries){_(ways[way].title), capacity->levels, x, y, low, high, way,
                                      ways[way].line, ways[way].marker});
}

BasinFigure *basin_capacity_figure_new(const BasinCapacity *capacity) {
  g_return_val_if_fail(capacity->levels > 0, NULL);
  static const BasinFigureClass class = {draw, pick, tabulate, describe, clear};
  CapacityFigure *self = basin_figure_new(&class, sizeof *self);
  self->capacity = *capacity;
  g_autofree char *across =
      g_strdup_printf(_("Random patterns stored in %u units"), capacity->units);
  self->plot = basin_plot_new(&(BasinAxis){across, 0, 0.42 * capacity->units, .whole = TRUE},
                              &(BasinAxis){_("Patterns recalled"), 0, 1, .percent = TRUE});
  /* xgettext: no-c-format */
  basin_plot_set_interval_label(self->plot, _("95% confidence interval"));
  for (BasinStorage way = 0; way < BASIN_N_STORAGES; way++)
    add_way(self->plot, capacity, way);
  return &self->figure;
}
