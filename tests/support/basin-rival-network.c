#include "support/basin-rival-network.h"

#include "recurrent/basin-recurrent.h"

BasinModel *basin_rival_model_new(void) {
  BasinModel *model = basin_model_new(&basin_recurrent_kind);
  model->intervals = 10;
  model->ticks_per_interval = 2;
  basin_model_add_pool(model, "rivals", 3, BASIN_ROLE_INOUT);
  basin_model_add_projection(model, 0, 0);
  return model;
}

BasinWeights *basin_rival_weights_new(const BasinModel *model) {
  BasinWeights *weights = basin_weights_new_zero(model);
  for (guint link = 0; link < 9; link++)
    weights->projections[0].values[link] = link % 4 == 0 ? 10 : -10;
  for (guint unit = 0; unit < 3; unit++)
    weights->pools[0].bias[unit] = 2;
  return weights;
}

BasinPatternSet *basin_rival_patterns_new(void) {
  static const char *const names[] = {"a", "b", "c"};
  BasinPatternSet *set = basin_pattern_set_new();
  for (guint i = 0; i < 3; i++) {
    BasinPattern *pattern = basin_pattern_new(names[i], i);
    basin_pattern_add_event(pattern, BASIN_EVENT_HARD, 0, 3, 0, 1);
    basin_pattern_add_event(pattern, BASIN_EVENT_TARGET, 0, 3, 9, 1);
    for (guint unit = 0; unit < 3; unit++)
      pattern->events[0].values[unit] = pattern->events[1].values[unit] = unit == i ? 1 : 0;
    basin_pattern_set_add(set, pattern);
  }
  return set;
}
