#include "recurrent/basin-wiring.h"

#include <math.h>
#include <string.h>

void basin_wiring_start(const BasinWiring *wiring, guint pool, const float *from,
                        const float *soft_input, float *net, float *activation) {
  const gsize padded = wiring->pools[pool].padded;
  memset(net, 0, padded * sizeof(float));
  /* With no past to average with, this is one step of a whole interval. */
  wiring->equations->forward(
      &(BasinDynamics){padded, .dt = 1, .bias = from}, 1,
      &(BasinForwardStep){.soft_input = soft_input, .net = net, .activation = activation});
}

void basin_wiring_refresh_rest(BasinWiring *wiring, guint pool) {
  const BasinWiredPool *wired = &wiring->pools[pool];
  const double initial = wiring->model->pools[pool].initial_activation;
  basin_wiring_start(wiring, pool, wired->bias, NULL, wired->rest_net, wired->rest_activation);
  if (!isnan(initial)) {
    basin_floats_fill(wired->units, (float)initial, wired->rest_activation);
    wiring->equations->hold(wired->padded, wired->rest_activation, wired->rest_net,
                            wired->rest_activation);
  }
}

static void wire_pool(const BasinNetwork *network, const BasinPoolWeights *weights, guint pool,
                      BasinWiring *wiring) {
  const guint units = weights->units;
  BasinWiredPool *wired = &wiring->pools[pool];
  *wired = (BasinWiredPool){
      .units = units,
      .padded = basin_pad(units),
      .offset = wiring->width,
      .feeds = {g_new(BasinFeed, network->model->n_projections),
                g_new(BasinFeed, network->model->n_projections)},
      .bias = basin_floats_new_filled(units, 0),
      .noise = basin_damage_get_noise(network->damage, network->model, pool),
      .rest_net = basin_floats_new(units),
      .rest_activation = basin_floats_new(units),
  };
  const BasinModel *model = network->model;
  wired->dynamics = (BasinDynamics){wired->padded,
                                    wiring->dt,
                                    model->averaging,
                                    model->training.error,
                                    (float)model->training.error_margin,
                                    wired->bias};
  wiring->width += wired->padded;
  memcpy(wired->bias, weights->bias, units * sizeof(float));
  if (weights->ablated) {
    wired->ablation = basin_floats_new_filled(units, NAN);
    for (guint unit = 0; unit < units; unit++)
      wired->ablation[unit] = weights->ablated[unit] ? 0 : NAN;
  }
  basin_wiring_refresh_rest(wiring, pool);
}

static void add_feed(BasinWiring *wiring, BasinDirection direction, guint projection, guint source,
                     guint pool) {
  BasinWiredPool *wired = &wiring->pools[pool];
  wired->feeds[direction][wired->n_feeds[direction]++] =
      (BasinFeed){source, &wiring->matrices[direction][projection]};
}

static void wire_backward(BasinWiring *wiring, BasinDeltas deltas) {
  const BasinModel *model = wiring->model;
  for (guint pool = 0; pool < model->n_pools; pool++)
    wiring->pools[pool].has_deltas = deltas == BASIN_DELTAS_ALL ||
                                     wiring->pools[pool].n_feeds[BASIN_FORWARD] > 0 ||
                                     model->pools[pool].bias == BASIN_BIAS_LEARNED;
  for (guint i = 0; i < model->n_projections; i++) {
    const BasinProjection *ends = &model->projections[i];
    if (wiring->pools[ends->from].has_deltas) {
      wiring->matrices[BASIN_BACKWARD][i] =
          basin_matrix_transpose(&wiring->matrices[BASIN_FORWARD][i]);
      add_feed(wiring, BASIN_BACKWARD, i, ends->to, ends->from);
    }
  }
}

BasinWiring *basin_wiring_new(const BasinNetwork *network, BasinDeltas deltas) {
  const BasinModel *model = network->model;
  g_autoptr(BasinWeights) weights = basin_damage_apply(network->damage, model, network->weights);
  BasinWiring *wiring = g_new(BasinWiring, 1);
  *wiring = (BasinWiring){
      .model = basin_model_ref(model),
      .equations = basin_equations_get(),
      .dt = 1 / (float)model->ticks_per_interval,
      .pools = g_new(BasinWiredPool, model->n_pools),
      .matrices = {g_new0(BasinMatrix, model->n_projections),
                   g_new0(BasinMatrix, model->n_projections)},
  };
  for (guint pool = 0; pool < model->n_pools; pool++)
    wire_pool(network, &weights->pools[pool], pool, wiring);
  /* Rows an odd number of cache lines apart spread over all of the cache's sets. */
  wiring->width |= BASIN_PADDING;

  for (guint i = 0; i < model->n_projections; i++) {
    const BasinProjectionWeights *links = &weights->projections[i];
    wiring->matrices[BASIN_FORWARD][i] =
        basin_matrix_pack(links->senders, links->receivers, links->values);
    add_feed(wiring, BASIN_FORWARD, i, model->projections[i].from, model->projections[i].to);
  }
  if (deltas != BASIN_DELTAS_NONE)
    wire_backward(wiring, deltas);
  return wiring;
}

void basin_wiring_free(BasinWiring *wiring) {
  for (BasinDirection direction = BASIN_FORWARD; direction <= BASIN_BACKWARD; direction++) {
    for (guint i = 0; i < wiring->model->n_projections; i++)
      basin_matrix_clear(&wiring->matrices[direction][i]);
    g_free(wiring->matrices[direction]);
    for (guint pool = 0; pool < wiring->model->n_pools; pool++)
      g_free(wiring->pools[pool].feeds[direction]);
  }
  for (guint pool = 0; pool < wiring->model->n_pools; pool++) {
    const BasinWiredPool *wired = &wiring->pools[pool];
    g_aligned_free(wired->bias);
    g_aligned_free(wired->ablation);
    g_aligned_free(wired->rest_net);
    g_aligned_free(wired->rest_activation);
  }
  g_free(wiring->pools);
  basin_model_unref(wiring->model);
  g_free(wiring);
}
