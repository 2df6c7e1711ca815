#include <glib/gi18n-lib.h>

#include "figures/basin-plot.h"
#include "figures/landscape/basin-landscape-figures.h"

typedef struct {
  BasinFigure figure;
  double *energies; /* [state] */
  guint count, state;
  BasinPlot *plot;
} EnergyFigure;

static void draw(BasinFigure *figure, const BasinCanvas *canvas) {
  basin_plot_draw(((EnergyFigure *)figure)->plot, canvas, basin_canvas_get_room(canvas));
}

static BasinPick pick(const BasinFigure *figure, double x, double y) {
  return basin_plot_pick_state(((const EnergyFigure *)figure)->plot, x, y);
}

static BasinTable *tabulate(const BasinFigure *figure) {
  const EnergyFigure *self = (const EnergyFigure *)figure;
  BasinTable *table = basin_table_new((const char *[]){"state", "energy", NULL});
  for (guint state = 0; state < self->count; state++) {
    basin_table_add_number(table, state);
    basin_table_add_number(table, self->energies[state]);
  }
  return table;
}

static char *describe(const BasinFigure *figure) {
  const EnergyFigure *self = (const EnergyFigure *)figure;
  return g_strdup_printf(_("The energy starts at %s and ends at %s. At state %u it is %s."),
                         basin_number_format(self->energies[0]).text,
                         basin_number_format(self->energies[self->count - 1]).text, self->state,
                         basin_number_format(self->energies[self->state]).text);
}

static void clear(BasinFigure *figure) {
  EnergyFigure *self = (EnergyFigure *)figure;
  g_free(self->energies);
  basin_plot_free(self->plot);
}

BasinFigure *basin_energy_figure_new(const BasinCoupling *coupling, const BasinTrace *trace,
                                     guint state) {
  if (!basin_coupling_is_symmetric(coupling))
    return basin_notice_figure_new(
        _("There is no energy to draw: that needs every link to equal the one that runs the other "
          "way. Backpropagation and random damage both break this symmetry."));
  static const BasinFigureClass class = {draw, pick, tabulate, describe, clear};
  EnergyFigure *self = basin_figure_new(&class, sizeof *self);
  self->count = trace->ticks + 1;
  self->state = state;
  self->energies = g_new(double, self->count);
  for (guint t = 0; t < self->count; t++)
    self->energies[t] = basin_coupling_measure_energy(
        coupling, basin_trace_get(trace, BASIN_FIELD_ACTIVATION, 0, t, 0));

  self->plot = basin_plot_new(&(BasinAxis){_("State"), 0, trace->ticks, .whole = TRUE},
                              &(BasinAxis){_("Energy")});
  g_autofree char *title =
      g_strdup_printf(_("Energy now: %s"), basin_number_format(self->energies[state]).text);
  basin_plot_set_title(self->plot, title);
  basin_plot_add(self->plot, &(BasinSeries){NULL, self->count, NULL, self->energies,
                                            .ink = BASIN_INK_MUTED, .line = BASIN_LINE_DOTTED});
  basin_plot_add(self->plot, &(BasinSeries){NULL, state + 1, NULL, self->energies,
                                            .ink = BASIN_INK_ACCENT, .weight = 1.6});
  basin_plot_add(self->plot,
                 &(BasinSeries){NULL, 1, &(double){state}, &self->energies[state],
                                .ink = BASIN_INK_ACCENT, .marker = BASIN_MARKER_CIRCLE});
  return &self->figure;
}
