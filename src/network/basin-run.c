#include "network/basin-run.h"

#include <string.h>

#include "network/basin-kind.h"

static void note_ablated_units(const BasinNetwork *network, BasinTrace *trace) {
  guint8 *ablated = trace->ablated;
  for (guint pool = 0; pool < network->model->n_pools; pool++) {
    const BasinPoolWeights *stored = &network->weights->pools[pool];
    if (stored->ablated)
      memcpy(ablated, stored->ablated, stored->units);
    basin_damage_apply_to_units(network->damage, network->model, pool, ablated);
    ablated += network->model->pools[pool].units;
  }
}

BasinTrace *basin_run(const BasinRun *run, GError **error) {
  const BasinModel *model = run->network.model;
  const guint ticks = run->ticks > 0 ? run->ticks : basin_model_count_ticks(model);
  g_autoptr(BasinTrace) trace =
      basin_trace_new(model, run->patterns, run->n_patterns, ticks, &run->recording, error);
  if (!trace)
    return NULL;
  note_ablated_units(&run->network, trace);
  if (run->n_patterns > 0)
    model->kind->run(run, trace);
  if (g_cancellable_set_error_if_cancelled(run->cancellable, error))
    return NULL;
  return g_steal_pointer(&trace);
}

BasinTrace *basin_run_pattern(const BasinNetwork *network, const BasinPattern *pattern,
                              GError **error) {
  const BasinRun run = {*network, &pattern, 1, {BASIN_RECORD_FORWARD, .errors = TRUE}};
  return basin_run(&run, error);
}
