#include <glib/gi18n.h>
#include <math.h>

#include "analysis/basin-prose.h"
#include "figures/basin-board.h"
#include "figures/dynamics/basin-unit-figures.h"
#include "network/basin-kind.h"

/* Says whether there was anything to add. */
static gboolean add_curve(BasinPlot *plot, const BasinTrace *trace, BasinField field,
                          BasinUnit unit, BasinSeries series) {
  g_autofree double *values = g_new(double, trace->ticks + 1);
  gboolean any = FALSE;
  for (guint state = 0; state <= trace->ticks; state++) {
    values[state] = basin_trace_get_value(trace, field, 0, state, unit);
    any |= !isnan(values[state]);
  }
  series.count = trace->ticks + 1;
  series.y = values;
  if (any)
    basin_plot_add(plot, &series);
  return any;
}

static void add_rows(BasinTable *table, const BasinTrace *trace, const BasinTrace *other,
                     BasinUnit unit, const char *label) {
  static const BasinField fields[] = {BASIN_FIELD_NET_INPUT, BASIN_FIELD_ACTIVATION,
                                      BASIN_FIELD_TARGET};
  for (guint state = 0; state <= trace->ticks; state++) {
    basin_table_add_text(table, trace->model->pools[unit.pool].name);
    basin_table_add_number(table, unit.unit + 1);
    basin_table_add_text(table, label);
    basin_table_add_number(table, state);
    for (guint i = 0; i < G_N_ELEMENTS(fields); i++)
      basin_table_add_float(table, basin_trace_get_value(trace, fields[i], 0, state, unit));
    if (other)
      basin_table_add_float(table,
                            basin_trace_get_value(other, BASIN_FIELD_ACTIVATION, 0, state, unit));
  }
}

static gboolean is_in_unit_range(const BasinTrace *trace, const BasinUnit *units, guint n_units) {
  for (guint i = 0; trace && i < n_units * (trace->ticks + 1); i++) {
    const float value =
        basin_trace_get_value(trace, BASIN_FIELD_ACTIVATION, 0, i / n_units, units[i % n_units]);
    const float target =
        basin_trace_get_value(trace, BASIN_FIELD_TARGET, 0, i / n_units, units[i % n_units]);
    if (fminf(value, target) < 0 || fmaxf(value, target) > 1)
      return FALSE;
  }
  return TRUE;
}

BasinFigure *basin_course_figure_new(const BasinTrace *trace, guint state, const BasinUnit *units,
                                     guint n_units, const BasinTrace *other,
                                     const char *other_label) {
  BasinBoard *board =
      basin_board_new(sizeof *board, 1,
                      (const char *[]){"pool", "unit", "label", "state", "net_input", "activation",
                                       "target", other ? "other_activation" : NULL, NULL});
  board->picks_states = TRUE;
  const gboolean bounded =
      is_in_unit_range(trace, units, n_units) && is_in_unit_range(other, units, n_units);
  BasinPlot *plot = basin_board_add_plot(
      board, NULL,
      &(BasinAxis){basin_kind_get_tick_title(trace->model->kind), 0, trace->ticks, .whole = TRUE},
      &(BasinAxis){_("Activation"), 0, bounded ? 1 : 0});
  basin_plot_add_span(plot, state, state, BASIN_INK_MUTED, NULL);

  GString *description = g_string_new(NULL);
  gboolean any_target = FALSE;
  for (guint i = 0; i < n_units; i++) {
    const BasinUnit unit = units[i];
    const BasinInk ink = (BasinInk)i;
    g_autofree char *label = basin_pool_dup_label(&trace->model->pools[unit.pool], unit.unit);
    any_target |=
        add_curve(plot, trace, BASIN_FIELD_TARGET, unit,
                  (BasinSeries){.ink = ink, .line = BASIN_LINE_NONE, .marker = BASIN_MARKER_RING});
    if (other)
      add_curve(plot, other, BASIN_FIELD_ACTIVATION, unit,
                (BasinSeries){.ink = ink, .line = BASIN_LINE_DASHED});
    add_curve(plot, trace, BASIN_FIELD_ACTIVATION, unit,
              (BasinSeries){label, .ink = ink, .weight = 1.25, .badged = TRUE});
    add_rows(board->table, trace, other, unit, label);
    const float now = basin_trace_get_value(trace, BASIN_FIELD_ACTIVATION, 0, state, unit);
    basin_prose_add(description, _("At state %u, “%s” is at %s."), state, label,
                    basin_number_format_fixed(now, 2).text);
  }
  board->description = g_string_free(description, FALSE);
  if (any_target)
    basin_plot_add_key(plot, _("Target"), BASIN_INK_MUTED, BASIN_LINE_NONE, BASIN_MARKER_RING);
  if (other)
    basin_plot_add_key(plot, other_label, BASIN_INK_MUTED, BASIN_LINE_DASHED, BASIN_MARKER_NONE);
  return &board->figure;
}
