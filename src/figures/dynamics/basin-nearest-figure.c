#include <glib/gi18n.h>

#include "analysis/dynamics/basin-course.h"
#include "figures/basin-plot.h"
#include "figures/dynamics/basin-unit-figures.h"
#include "network/basin-kind.h"

enum {
  RANKS = 3,
  MOST_CURVES = 5
};

typedef struct {
  BasinFigure figure;
  BasinAttractors *attractors;
  guint state, ticks;
  float *distances; /* [state][item] */
  char *now, *settling;
  BasinPlot *plot;
} NearestFigure;

static float get_distance(const NearestFigure *self, guint state, guint item) {
  return self->distances[(gsize)state * self->attractors->count + item];
}

/* Fills `items` with the nearest first, and says how many. */
static guint rank(const NearestFigure *self, guint state, guint items[RANKS + 1]) {
  guint count = 0;
  for (guint item = 0; item < self->attractors->count; item++) {
    guint i = count;
    for (; i > 0 && get_distance(self, state, item) < get_distance(self, state, items[i - 1]); i--)
      items[i] = items[i - 1];
    items[i] = item;
    count = MIN(count + 1, RANKS);
  }
  return count;
}

static void draw(BasinFigure *figure, const BasinCanvas *canvas) {
  NearestFigure *self = (NearestFigure *)figure;
  BasinRect room = basin_rect_inset(canvas->bounds, 0.5 * canvas->em, 0.4 * canvas->em);
  basin_canvas_paragraph(canvas, self->now, (BasinText){.bold = TRUE}, &room);
  basin_canvas_paragraph(canvas, self->settling, (BasinText){0.93, .color = canvas->palette->muted},
                         &room);
  basin_plot_draw(self->plot, canvas, room);
}

static BasinPick pick(const BasinFigure *figure, double x, double y) {
  return basin_plot_pick_state(((const NearestFigure *)figure)->plot, x, y);
}

static BasinTable *tabulate(const BasinFigure *figure) {
  const NearestFigure *self = (const NearestFigure *)figure;
  BasinTable *table = basin_table_new((const char *[]){"state", "rank", "item", "distance", NULL});
  for (guint state = 0; state <= self->ticks; state++) {
    guint items[RANKS + 1], count = rank(self, state, items);
    for (guint i = 0; i < count; i++) {
      basin_table_add_number(table, state);
      basin_table_add_number(table, i + 1);
      basin_table_add_text(table, self->attractors->names[items[i]]);
      basin_table_add_float(table, get_distance(self, state, items[i]));
    }
  }
  return table;
}

static char *describe(const BasinFigure *figure) {
  const NearestFigure *self = (const NearestFigure *)figure;
  return g_strdup_printf("%s. %s.", self->now, self->settling);
}

static void clear(BasinFigure *figure) {
  NearestFigure *self = (NearestFigure *)figure;
  basin_attractors_unref(self->attractors);
  g_free(self->distances);
  g_free(self->now);
  g_free(self->settling);
  basin_plot_free(self->plot);
}

/* The nearest at the end, then those that led on the way there. */
static void add_curves(NearestFigure *self) {
  g_autofree double *values = g_new(double, self->ticks + 1);
  g_autofree guint8 *drawn = g_malloc0(self->attractors->count);
  BasinInk ink = 0;
  for (guint state = self->ticks + 1; state-- > 0;) {
    guint items[RANKS + 1], count = rank(self, state, items);
    for (guint i = 0; i < count && (i == 0 || state == self->ticks) && ink < MOST_CURVES; i++) {
      if (drawn[items[i]])
        continue;
      drawn[items[i]] = TRUE;
      for (guint s = 0; s <= self->ticks; s++)
        values[s] = get_distance(self, s, items[i]);
      basin_plot_add(self->plot, &(BasinSeries){self->attractors->names[items[i]], self->ticks + 1,
                                                .y = values, .ink = ink++, .badged = TRUE});
    }
  }
}

BasinFigure *basin_nearest_figure_new(const BasinTrace *trace, guint state,
                                      const BasinAttractors *attractors) {
  static const BasinFigureClass class = {draw, pick, tabulate, describe, clear};
  NearestFigure *self = basin_figure_new(&class, sizeof *self);
  *self = (NearestFigure){self->figure, basin_attractors_ref(attractors), state, trace->ticks};
  self->distances = basin_attractors_dup_distances(
      attractors, basin_trace_get(trace, BASIN_FIELD_ACTIVATION, 0, 0, 0), trace->ticks + 1);

  guint items[RANKS + 1], count = rank(self, state, items);
  const char *names[RANKS + 1] = {0};
  for (guint i = 0; i < count; i++)
    names[i] = attractors->names[items[i]];
  g_autofree char *list = g_strjoinv(", ", (GStrv)names);
  self->now = g_strdup_printf(_("Nearest now: %s"), list);
  int settled = basin_course_find_settling(trace, 0);
  self->settling = settled < 0 ? g_strdup_printf(_("Still moving at state %u"), trace->ticks)
                               : g_strdup_printf(_("Settled from state %d (shaded)"), settled);

  self->plot = basin_plot_new(
      &(BasinAxis){basin_kind_get_tick_title(trace->model->kind), 0, trace->ticks, .whole = TRUE},
      &(BasinAxis){_("Distance to item"), .from_zero = TRUE});
  add_curves(self);
  if (settled >= 0)
    basin_plot_add_span(self->plot, settled, trace->ticks, BASIN_INK_GOOD, NULL);
  basin_plot_add_span(self->plot, state, state, BASIN_INK_MUTED, NULL);
  return &self->figure;
}
