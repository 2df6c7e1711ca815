#include <glib/gi18n.h>
#include <math.h>

#include "analysis/basin-prose.h"
#include "figures/basin-plot.h"
#include "figures/dynamics/basin-unit-figures.h"
#include "network/basin-kind.h"

typedef struct {
  BasinFigure figure;
  BasinTrace *trace, *other;
  guint state;
  BasinUnit *units;
  guint n_units;
  BasinPlot *plot;
} CourseFigure;

static float get_value(const BasinTrace *trace, BasinField field, guint state, BasinUnit unit) {
  return trace ? basin_trace_get_value(trace, field, 0, state, unit) : NAN;
}

static char *dup_label(const CourseFigure *self, guint i) {
  return basin_pool_dup_label(&self->trace->model->pools[self->units[i].pool], self->units[i].unit);
}

static void draw(BasinFigure *figure, const BasinCanvas *canvas) {
  basin_plot_draw(((CourseFigure *)figure)->plot, canvas,
                  basin_rect_inset(canvas->bounds, 0.5 * canvas->em, 0.4 * canvas->em));
}

static BasinPick pick(const BasinFigure *figure, double x, double y) {
  return basin_plot_pick_state(((const CourseFigure *)figure)->plot, x, y);
}

static BasinTable *tabulate(const BasinFigure *figure) {
  const CourseFigure *self = (const CourseFigure *)figure;
  BasinTable *table =
      basin_table_new((const char *[]){"pool", "unit", "label", "state", "net_input", "activation",
                                       "target", self->other ? "other_activation" : NULL, NULL});
  for (guint i = 0; i < self->n_units; i++) {
    BasinUnit unit = self->units[i];
    g_autofree char *label = dup_label(self, i);
    for (guint state = 0; state <= self->trace->ticks; state++) {
      basin_table_add_text(table, self->trace->model->pools[unit.pool].name);
      basin_table_add_number(table, unit.unit + 1);
      basin_table_add_text(table, label);
      basin_table_add_number(table, state);
      basin_table_add_float(table, get_value(self->trace, BASIN_FIELD_NET_INPUT, state, unit));
      basin_table_add_float(table, get_value(self->trace, BASIN_FIELD_ACTIVATION, state, unit));
      basin_table_add_float(table, get_value(self->trace, BASIN_FIELD_TARGET, state, unit));
      if (self->other)
        basin_table_add_float(table, get_value(self->other, BASIN_FIELD_ACTIVATION, state, unit));
    }
  }
  return table;
}

static char *describe(const BasinFigure *figure) {
  const CourseFigure *self = (const CourseFigure *)figure;
  GString *text = g_string_new(NULL);
  for (guint i = 0; i < self->n_units; i++) {
    g_autofree char *label = dup_label(self, i);
    float now = get_value(self->trace, BASIN_FIELD_ACTIVATION, self->state, self->units[i]);
    basin_prose_add(text, _("At state %u, “%s” is at %s."), self->state, label,
                    basin_number_format_fixed(now, 2).text);
  }
  return g_string_free(text, FALSE);
}

static void clear(BasinFigure *figure) {
  CourseFigure *self = (CourseFigure *)figure;
  basin_trace_unref(self->trace);
  g_clear_pointer(&self->other, basin_trace_unref);
  g_free(self->units);
  basin_plot_free(self->plot);
}

/* Says whether there was anything to add. */
static gboolean add_curve(CourseFigure *self, const BasinTrace *trace, BasinField field,
                          BasinUnit unit, BasinSeries series) {
  g_autofree double *values = g_new(double, self->trace->ticks + 1);
  gboolean any = FALSE;
  for (guint state = 0; state <= self->trace->ticks; state++) {
    values[state] = get_value(trace, field, state, unit);
    any |= !isnan(values[state]);
  }
  series.count = self->trace->ticks + 1;
  series.y = values;
  if (any)
    basin_plot_add(self->plot, &series);
  return any;
}

BasinFigure *basin_course_figure_new(const BasinTrace *trace, guint state, const BasinUnit *units,
                                     guint n_units, const BasinTrace *other,
                                     const char *other_label) {
  static const BasinFigureClass class = {draw, pick, tabulate, describe, clear};
  CourseFigure *self = basin_figure_new(&class, sizeof *self);
  *self = (CourseFigure){self->figure,
                         basin_trace_ref(trace),
                         other ? basin_trace_ref(other) : NULL,
                         state,
                         g_memdup2(units, n_units * sizeof *units),
                         n_units};

  gboolean in_unit_range = TRUE, any_target = FALSE;
  for (guint i = 0; i < n_units * (trace->ticks + 1); i++) {
    float value = get_value(trace, BASIN_FIELD_ACTIVATION, i / n_units, units[i % n_units]);
    in_unit_range &= value >= 0 && value <= 1;
  }
  self->plot = basin_plot_new(
      &(BasinAxis){basin_kind_get_tick_title(trace->model->kind), 0, trace->ticks, .whole = TRUE},
      &(BasinAxis){_("Activation"), 0, in_unit_range ? 1 : 0});
  basin_plot_add_span(self->plot, state, state, BASIN_INK_MUTED, NULL);
  for (guint i = 0; i < n_units; i++) {
    g_autofree char *label = dup_label(self, i);
    BasinInk ink = (BasinInk)i;
    any_target |=
        add_curve(self, trace, BASIN_FIELD_TARGET, units[i],
                  (BasinSeries){.ink = ink, .line = BASIN_LINE_NONE, .marker = BASIN_MARKER_RING});
    add_curve(self, other, BASIN_FIELD_ACTIVATION, units[i],
              (BasinSeries){.ink = ink, .line = BASIN_LINE_DASHED});
    add_curve(self, trace, BASIN_FIELD_ACTIVATION, units[i],
              (BasinSeries){label, .ink = ink, .weight = 1.25, .badged = TRUE});
  }
  if (any_target)
    basin_plot_add_key(self->plot, _("Target"), BASIN_INK_MUTED, BASIN_LINE_NONE,
                       BASIN_MARKER_RING);
  if (other)
    basin_plot_add_key(self->plot, other_label, BASIN_INK_MUTED, BASIN_LINE_DASHED,
                       BASIN_MARKER_NONE);
  return &self->figure;
}
