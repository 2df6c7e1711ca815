#include "memory/studies/basin-queries.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "memory/studies/basin-contest.h"
#include "numeric/basin-floats.h"

static void clear_query(gpointer data) {
  const BasinQuery *query = data;
  g_free(query->name);
  g_free(query->overlap);
}

static char *dup_name(const BasinEvent *target, const BasinPatternSet *stored, guint number) {
  for (guint i = 0; i < basin_pattern_set_count(stored); i++) {
    const BasinEvent *other =
        basin_pattern_find_event(basin_pattern_set_get(stored, i), target->kind, target->pool);
    if (other && other->units == target->units &&
        memcmp(other->values, target->values, target->units * sizeof(float)) == 0)
      return g_strdup(basin_pattern_set_get_item(stored, i));
  }
  return g_strdup_printf(_("query %u"), number);
}

static double *dup_overlap(const BasinTrace *trace, guint pattern, const BasinEvent *target) {
  g_autofree float *known = g_new(float, target->units);
  for (guint unit = 0; unit < target->units; unit++)
    known[unit] = isnan(target->values[unit]) ? 0 : target->values[unit];
  const double own = basin_floats_dot(target->units, known, known);
  double *overlap = g_new0(double, trace->ticks + 1);
  for (guint state = 0; own > 0 && state <= trace->ticks; state++) {
    const float *output =
        basin_trace_get(trace, BASIN_FIELD_ACTIVATION, pattern, state, target->pool);
    overlap[state] = basin_floats_dot(target->units, output, known) / own;
  }
  return overlap;
}

static int compare_starts(gconstpointer a, gconstpointer b) {
  const double first = ((const BasinQuery *)a)->start, second = ((const BasinQuery *)b)->start;
  return (first > second) - (first < second);
}

GArray *basin_queries_measure(const BasinTrace *trace, guint pattern,
                              const BasinPatternSet *stored) {
  GArray *queries = g_array_new(FALSE, FALSE, sizeof(BasinQuery));
  g_array_set_clear_func(queries, clear_query);
  const BasinPattern *source = trace->patterns[pattern];
  const guint pool = basin_memory_get_parts(trace->model).output;
  for (guint i = 0; i < source->n_events; i++) {
    BasinEvent target = source->events[i];
    target.trailing = TRUE;
    const BasinPeriod period =
        basin_event_get_period(&target, trace->model->ticks_per_interval, trace->ticks);
    if (target.kind != BASIN_EVENT_TARGET || target.pool != pool || period.end <= period.first)
      continue;
    BasinQuery query = {dup_name(&target, stored, queries->len + 1), period.first - 1.0,
                        period.end - 1.0, .overlap = dup_overlap(trace, pattern, &target)};
    query.latency = basin_latency_measure(query.overlap + period.first, period.end - period.first);
    g_array_append_val(queries, query);
  }
  g_array_sort(queries, compare_starts);
  return queries;
}
