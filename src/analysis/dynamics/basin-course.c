#include "analysis/dynamics/basin-course.h"

#include <math.h>

static const float *get_state(const BasinTrace *trace, guint pattern, guint state) {
  guint first = 0;
  while (first + 1 < trace->model->n_pools && !basin_trace_has_pool(trace, first))
    first++;
  return basin_trace_get(trace, BASIN_FIELD_ACTIVATION, pattern, state, first);
}

guint basin_course_find_settling(const BasinTrace *trace, guint pattern, double speed) {
  double limit = speed / trace->model->ticks_per_interval;
  for (guint state = trace->ticks; state > 0; state--) {
    const float *before = get_state(trace, pattern, state - 1),
                *now = get_state(trace, pattern, state);
    for (gsize u = 0; u < trace->width; u++)
      if (fabsf(now[u] - before[u]) > limit)
        return state;
  }
  return 0;
}

BasinParting basin_course_find_parting(const BasinTrace *a, const BasinTrace *b, guint pattern) {
  BasinParting parting = {-1};
  double widest = BASIN_PARTED_BEYOND;
  for (guint state = 0; parting.state < 0 && state <= MIN(a->ticks, b->ticks); state++) {
    const float *first = get_state(a, pattern, state), *second = get_state(b, pattern, state);
    for (guint pool = 0, i = 0; pool < a->model->n_pools; pool++) {
      for (guint u = 0; u < a->model->pools[pool].units; u++, i++) {
        double gap = fabsf(first[i] - second[i]);
        if (gap > widest && !a->ablated[i] && !b->ablated[i]) {
          widest = gap;
          parting = (BasinParting){(int)state, {pool, u}};
        }
      }
    }
  }
  return parting;
}
