#include "analysis/dynamics/basin-update.h"

#include <math.h>

#include "network/basin-kind.h"
#include "numeric/basin-linalg.h"

static int compare_sizes(gconstpointer a, gconstpointer b) {
  float first = fabsf(((const BasinContribution *)a)->product);
  float second = fabsf(((const BasinContribution *)b)->product);
  return (first < second) - (first > second);
}

static void gather_senders(const BasinTrace *trace, guint pattern, BasinUnit unit,
                           const BasinWeights *weights, BasinUpdate *update) {
  for (guint j = 0; j < trace->model->n_projections; j++) {
    const BasinProjection *projection = &trace->model->projections[j];
    const BasinProjectionWeights *links = &weights->projections[j];
    /* What a group sends is decoded from its units together, so no one of them has a share. */
    if (projection->to != unit.pool ||
        basin_model_get_group_size(trace->model, projection->from) > 1)
      continue;
    /* A feedforward pass goes right through within one state. */
    const float *senders = basin_trace_get(trace, BASIN_FIELD_ACTIVATION, pattern,
                                           update->sender_state, projection->from);
    const guint receiver = unit.unit / basin_model_get_group_size(trace->model, unit.pool);
    for (guint s = 0; s < links->senders; s++) {
      gsize link = (gsize)s * links->receivers + receiver;
      if (links->present && !links->present[link])
        continue;
      float weight = basin_projection_weights_get(links, s, receiver);
      BasinContribution one = {{projection->from, s}, weight, senders[s], weight * senders[s]};
      update->from_senders += one.product;
      g_array_append_val(update->contributions, one);
    }
  }
  g_array_sort(update->contributions, compare_sizes);
}

BasinUpdate basin_update_explain(const BasinTrace *trace, guint pattern, guint state,
                                 BasinUnit unit, const BasinWeights *weights) {
  float soft = basin_trace_get_value(trace, BASIN_FIELD_SOFT_INPUT, pattern, state, unit);
  BasinUpdate update = {
      .kind = state == 0 ? BASIN_UPDATE_INITIAL : BASIN_UPDATE_FREE,
      .bias = weights->pools[unit.pool].bias[unit.unit],
      .soft_input = isnan(soft) ? 0 : soft,
      .net_input = basin_trace_get_value(trace, BASIN_FIELD_NET_INPUT, pattern, state, unit),
      .activation = basin_trace_get_value(trace, BASIN_FIELD_ACTIVATION, pattern, state, unit),
      .contributions = g_array_new(FALSE, FALSE, sizeof(BasinContribution)),
  };
  if (basin_trace_get_ablated(trace, unit.pool)[unit.unit])
    update.kind = BASIN_UPDATE_ABLATED;
  else if (!isnan(basin_trace_get_value(trace, BASIN_FIELD_CLAMP, pattern, state, unit)))
    update.kind = BASIN_UPDATE_CLAMPED;
  if (state > 0) {
    update.net_input_before =
        basin_trace_get_value(trace, BASIN_FIELD_NET_INPUT, pattern, state - 1, unit);
    update.activation_before =
        basin_trace_get_value(trace, BASIN_FIELD_ACTIVATION, pattern, state - 1, unit);
    update.sender_state = trace->model->kind->settles ? state - 1 : state;
    gather_senders(trace, pattern, unit, weights, &update);
  }
  update.new_input = update.bias + update.soft_input + update.from_senders;
  return update;
}

void basin_update_clear(BasinUpdate *update) {
  g_clear_pointer(&update->contributions, g_array_unref);
}

/* [state][unit], for `count` states from `first`. */
static BasinArray *dup_states(const BasinTrace *trace, BasinField field, guint pattern, guint pool,
                              guint first, guint count) {
  BasinArray *array = basin_array_new(count, trace->model->pools[pool].units);
  for (guint row = 0; row < count; row++) {
    const float *values = basin_trace_get(trace, field, pattern, first + row, pool);
    for (guint u = 0; u < array->columns; u++)
      basin_array_row(array, row)[u] = values[u];
  }
  return array;
}

BasinWeights *basin_update_dup_weight_changes(const BasinTrace *trace, guint pattern,
                                              guint first_state, const BasinWeights *weights) {
  const BasinModel *model = trace->model;
  BasinWeights *changes = basin_weights_copy(weights);
  guint first = CLAMP(first_state, 1, trace->ticks), count = trace->ticks - first + 1;
  for (guint j = 0; j < model->n_projections; j++) {
    const BasinProjection *projection = &model->projections[j];
    g_autoptr(BasinArray) senders =
        dup_states(trace, BASIN_FIELD_ACTIVATION, pattern, projection->from, first - 1, count);
    g_autoptr(BasinArray) deltas =
        dup_states(trace, BASIN_FIELD_DELTA, pattern, projection->to, first, count);
    g_autoptr(BasinArray) sums = basin_array_multiply(BASIN_PRODUCT_AtB, senders, deltas);
    BasinProjectionWeights *links = &changes->projections[j];
    double rate = basin_model_get_learning_rate(model, j);
    for (gsize i = 0; i < basin_array_count(sums); i++)
      links->values[i] = links->present && !links->present[i] ? 0 : (float)(rate * sums->values[i]);
  }
  for (guint p = 0; p < model->n_pools; p++) {
    double rate = model->pools[p].bias == BASIN_BIAS_LEARNED ? model->training.learning_rate : 0;
    g_autoptr(BasinArray) deltas = dup_states(trace, BASIN_FIELD_DELTA, pattern, p, first, count);
    g_autoptr(BasinArray) means = basin_array_centre(deltas);
    for (guint u = 0; u < means->columns; u++)
      changes->pools[p].bias[u] = (float)(rate * count * means->values[u]);
  }
  return changes;
}
