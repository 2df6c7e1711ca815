#include <glib/gi18n.h>
#include <gsl/gsl_sort_float.h>

#include "analysis/dynamics/basin-course.h"
#include "figures/basin-board.h"
#include "figures/dynamics/basin-unit-figures.h"
#include "network/basin-kind.h"

enum {
  RANKS = 3,
  MOST_CURVES = 5
};

typedef struct {
  const BasinAttractors *attractors;
  guint ticks, ranks;
  float *distances;         /* [state][item] */
  size_t (*nearest)[RANKS]; /* [state][rank] */
} Ranking;

static float get_distance(const Ranking *ranking, gsize state, gsize item) {
  return ranking->distances[state * ranking->attractors->count + item];
}

static void rank(const Ranking *ranking, guint state, BasinTable *table) {
  const gsize count = ranking->attractors->count;
  size_t *items = ranking->nearest[state];
  gsl_sort_float_smallest_index(items, ranking->ranks, ranking->distances + state * count, 1,
                                count);
  for (guint i = 0; i < ranking->ranks; i++) {
    basin_table_add_number(table, state);
    basin_table_add_number(table, i + 1);
    basin_table_add_text(table, ranking->attractors->names[items[i]]);
    basin_table_add_float(table, get_distance(ranking, state, items[i]));
  }
}

/* The nearest at the end, then those that led on the way there. */
static void add_curves(const Ranking *ranking, BasinPlot *plot) {
  const guint ticks = ranking->ticks;
  g_autofree double *values = g_new(double, ticks + 1);
  g_autofree guint8 *drawn = g_malloc0(ranking->attractors->count);
  BasinInk ink = 0;
  for (guint state = ticks + 1; state-- > 0;) {
    for (guint i = 0; i < (state == ticks ? ranking->ranks : 1) && ink < MOST_CURVES; i++) {
      const size_t item = ranking->nearest[state][i];
      if (drawn[item])
        continue;
      drawn[item] = TRUE;
      for (guint s = 0; s <= ticks; s++)
        values[s] = get_distance(ranking, s, item);
      basin_plot_add(plot, &(BasinSeries){ranking->attractors->names[item], ticks + 1, .y = values,
                                          .ink = ink++, .badged = TRUE});
    }
  }
}

BasinFigure *basin_nearest_figure_new(const BasinTrace *trace, guint state,
                                      const BasinAttractors *attractors) {
  BasinBoard *board = basin_board_new(sizeof *board, 1,
                                      (const char *[]){"state", "rank", "item", "distance", NULL});
  board->picks_states = TRUE;
  const guint ticks = trace->ticks;
  g_autofree float *distances = basin_attractors_dup_distances(
      attractors, basin_trace_get(trace, BASIN_FIELD_ACTIVATION, 0, 0, 0), ticks + 1);
  g_autofree void *nearest = g_new0(size_t, (gsize)RANKS * (ticks + 1));
  const Ranking ranking = {attractors, ticks, MIN(RANKS, attractors->count), distances, nearest};
  for (guint s = 0; s <= ticks; s++)
    rank(&ranking, s, board->table);

  const char *names[RANKS + 1] = {0};
  for (guint i = 0; i < ranking.ranks; i++)
    names[i] = attractors->names[ranking.nearest[state][i]];
  g_autofree char *list = g_strjoinv(", ", (GStrv)names);
  const guint settled = basin_course_find_settling(trace, 0, BASIN_SETTLED_SPEED);
  board->finding = g_strdup_printf(_("Nearest now: %s"), list);
  board->note = settled == ticks
                    ? g_strdup_printf(_("Still moving at state %u"), ticks)
                    : g_strdup_printf(_("Settled from state %d (shaded)"), (int)settled);
  board->description = g_strdup_printf("%s. %s.", board->finding, board->note);

  BasinPlot *plot = basin_board_add_plot(
      board, NULL,
      &(BasinAxis){basin_kind_get_tick_title(trace->model->kind), 0, ticks, .whole = TRUE},
      &(BasinAxis){_("Distance to item"), .from_zero = TRUE});
  add_curves(&ranking, plot);
  if (settled < ticks)
    basin_plot_add_span(plot, settled, ticks, BASIN_INK_GOOD, NULL);
  basin_plot_add_span(plot, state, state, BASIN_INK_MUTED, NULL);
  return &board->figure;
}
