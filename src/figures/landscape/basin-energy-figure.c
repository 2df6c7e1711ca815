#include <glib/gi18n.h>

#include "figures/basin-board.h"
#include "figures/landscape/basin-landscape-figures.h"

BasinFigure *basin_energy_figure_new(const BasinCoupling *coupling, const BasinTrace *trace,
                                     guint state) {
  if (!basin_coupling_is_symmetric(coupling))
    return basin_notice_figure_new(
        _("There is no energy to draw: that needs every link to equal the one that runs the other "
          "way. Backpropagation and random damage both break this symmetry."));

  BasinBoard *board = basin_board_new(sizeof *board, 1, (const char *[]){"state", "energy", NULL});
  board->picks_states = TRUE;
  g_autofree double *energies = g_new0(double, trace->ticks + 1);
  for (guint t = 0; t <= trace->ticks; t++) {
    energies[t] = basin_coupling_measure_energy(
        coupling, basin_trace_get(trace, BASIN_FIELD_ACTIVATION, 0, t, 0));
    basin_board_add_cells(board, NULL, 2, (double[]){t, energies[t]});
  }
  const BasinNumber now = basin_number_format(energies[state]);
  board->finding = g_strdup_printf(_("Energy now: %s"), now.text);
  board->description =
      g_strdup_printf(_("The energy starts at %s and ends at %s. At state %u it is %s."),
                      basin_number_format(energies[0]).text,
                      basin_number_format(energies[trace->ticks]).text, state, now.text);

  BasinPlot *plot =
      basin_board_add_plot(board, NULL, &(BasinAxis){_("State"), 0, trace->ticks, .whole = TRUE},
                           &(BasinAxis){_("Energy")});
  basin_plot_add(plot, &(BasinSeries){NULL, trace->ticks + 1, NULL, energies,
                                      .ink = BASIN_INK_MUTED, .line = BASIN_LINE_DOTTED});
  basin_plot_add(plot, &(BasinSeries){NULL, state + 1, NULL, energies, .ink = BASIN_INK_ACCENT,
                                      .weight = 1.6});
  basin_plot_add(plot, &(BasinSeries){NULL, 1, &(double){state}, &energies[state],
                                      .ink = BASIN_INK_ACCENT, .marker = BASIN_MARKER_CIRCLE});
  return &board->figure;
}
