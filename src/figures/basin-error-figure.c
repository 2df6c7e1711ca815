#include "figures/basin-error-figure.h"

#include <glib/gi18n.h>
#include <math.h>

#include "analysis/basin-prose.h"
#include "figures/basin-plot.h"

enum {
  TRAINING,
  TEST,
  N_SETS
};

typedef struct {
  BasinFigure figure;
  BasinErrorPoint *points[N_SETS];
  guint counts[N_SETS];
  BasinPlot *plot;
} ErrorFigure;

static void draw(BasinFigure *figure, const BasinCanvas *canvas) {
  ErrorFigure *self = (ErrorFigure *)figure;
  if (self->counts[TRAINING] + self->counts[TEST] == 0)
    basin_canvas_notice(canvas, _("The error curve appears here as the network trains."),
                        canvas->bounds);
  else
    basin_plot_draw(self->plot, canvas,
                    basin_rect_inset(canvas->bounds, 0.5 * canvas->em, 0.4 * canvas->em));
}

static BasinPick pick(const BasinFigure *figure, double x, double y) {
  return basin_plot_pick(((const ErrorFigure *)figure)->plot, x, y);
}

static BasinTable *tabulate(const BasinFigure *figure) {
  const ErrorFigure *self = (const ErrorFigure *)figure;
  BasinTable *table = basin_table_new(
      (const char *[]){"patterns", "epoch", "squared_error", "cross_entropy", NULL});
  for (guint set = 0; set < N_SETS; set++) {
    for (guint i = 0; i < self->counts[set]; i++) {
      basin_table_add_text(table, set == TRAINING ? "training" : "test");
      basin_table_add_number(table, self->points[set][i].epoch);
      basin_table_add_number(table, self->points[set][i].errors.squared);
      basin_table_add_number(table, self->points[set][i].errors.cross_entropy);
    }
  }
  return table;
}

static char *describe(const BasinFigure *figure) {
  const ErrorFigure *self = (const ErrorFigure *)figure;
  if (self->counts[TRAINING] == 0)
    return g_strdup(_("The error curve is empty."));
  const BasinErrorPoint *last = &self->points[TRAINING][self->counts[TRAINING] - 1];
  GString *text = g_string_new(NULL);
  /* The feedforward memories have no cross-entropy. */
  const gboolean squared_only = isnan(last->errors.cross_entropy);
  if (squared_only)
    g_string_printf(text, _("At epoch %u the squared error is %s."), last->epoch,
                    basin_number_format(last->errors.squared).text);
  else
    g_string_printf(text, _("At epoch %u the squared error is %s and the cross-entropy is %s."),
                    last->epoch, basin_number_format(last->errors.squared).text,
                    basin_number_format(last->errors.cross_entropy).text);
  if (self->counts[TEST] > 0) {
    last = &self->points[TEST][self->counts[TEST] - 1];
    if (squared_only)
      basin_prose_add(text, _("On the test patterns, at epoch %u, it is %s."), last->epoch,
                      basin_number_format(last->errors.squared).text);
    else
      basin_prose_add(text, _("On the test patterns, at epoch %u, they are %s and %s."),
                      last->epoch, basin_number_format(last->errors.squared).text,
                      basin_number_format(last->errors.cross_entropy).text);
  }
  return g_string_free(text, FALSE);
}

static void clear(BasinFigure *figure) {
  ErrorFigure *self = (ErrorFigure *)figure;
  g_free(self->points[TRAINING]);
  g_free(self->points[TEST]);
  basin_plot_free(self->plot);
}

static void add_set(ErrorFigure *self, guint set, const BasinErrorPoint *points, guint count) {
  self->points[set] = g_memdup2(points, count * sizeof *points);
  self->counts[set] = count;
  g_autofree double *epochs = g_new(double, count);
  g_autofree double *entropy = g_new(double, count);
  g_autofree double *squared = g_new(double, count);
  for (guint i = 0; i < count; i++) {
    epochs[i] = points[i].epoch;
    entropy[i] = points[i].errors.cross_entropy;
    squared[i] = points[i].errors.squared;
  }
  BasinLine line = set == TRAINING ? BASIN_LINE_SOLID : BASIN_LINE_DOTTED;
  if (count > 0 && !isnan(entropy[0]))
    basin_plot_add(self->plot,
                   &(BasinSeries){set == TRAINING ? _("Cross-entropy") : NULL, count, epochs,
                                  entropy, .ink = 0, .line = line, .badged = TRUE});
  basin_plot_add(self->plot, &(BasinSeries){set == TRAINING ? _("Squared") : NULL, count, epochs,
                                            squared, .ink = 1, .line = line, .badged = TRUE});
}

BasinFigure *basin_error_figure_new(const BasinErrorPoint *training, guint n_training,
                                    const BasinErrorPoint *test, guint n_test) {
  static const BasinFigureClass class = {draw, pick, tabulate, describe, clear};
  ErrorFigure *self = basin_figure_new(&class, sizeof *self);
  self->plot = basin_plot_new(&(BasinAxis){_("Epoch"), .whole = TRUE},
                              &(BasinAxis){_("Error (log scale)"), .logarithmic = TRUE});
  add_set(self, TRAINING, training, n_training);
  add_set(self, TEST, test, n_test);
  if (n_test > 0)
    basin_plot_add_key(self->plot, _("Test patterns"), BASIN_INK_MUTED, BASIN_LINE_DOTTED,
                       BASIN_MARKER_NONE);
  return &self->figure;
}
