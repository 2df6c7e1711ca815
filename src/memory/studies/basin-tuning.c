#include "memory/studies/basin-tuning.h"

#include <math.h>

#include "memory/basin-ensemble.h"
#include "memory/basin-layered.h"
#include "memory/basin-lif.h"

static guint get_page_size(const BasinModel *model) {
  return model->kind == &basin_kind_nef ? BASIN_TUNING_CURVES : BASIN_NEURONS_PER_SYMBOL;
}

guint basin_tuning_count_pages(const BasinModel *model) {
  if (model->kind != &basin_kind_nef && model->kind->hidden_group != BASIN_NEURONS_PER_SYMBOL)
    return 0;
  return (model->pools[basin_memory_get_parts(model).hidden].units - 1) / get_page_size(model) + 1;
}

/* A neuron whose current is gain x + offset. It adds to the decoded curve even if not shown. */
static void add_neuron(BasinTuning *self, guint neuron, double gain, double offset,
                       double decoder) {
  for (guint i = 0; i < BASIN_TUNING_POINTS; i++) {
    const double rate = basin_lif_rate(gain * self->x[i] + offset);
    self->decoded[i] += decoder * rate;
    if (neuron >= self->first && neuron < self->first + self->n_curves)
      self->rates[neuron - self->first][i] = rate;
  }
}

static void spread_axis(BasinTuning *self, double low, double high) {
  for (guint i = 0; i < BASIN_TUNING_POINTS; i++)
    self->x[i] = low + (high - low) * i / (BASIN_TUNING_POINTS - 1);
}

static void measure_population(const BasinNetwork *network, BasinTuning *self) {
  const BasinMemoryParts parts = basin_memory_get_parts(network->model);
  g_autoptr(BasinWeights) weights =
      basin_damage_apply(network->damage, network->model, network->weights);
  const BasinProjectionWeights *encoders = &weights->projections[parts.encoders];
  const BasinPoolWeights *pool = &weights->pools[parts.hidden];
  self->has_decoded = encoders->senders == 1;
  self->axis = self->has_decoded ? BASIN_TUNING_INPUT : BASIN_TUNING_PREFERRED;
  spread_axis(self, -basin_nef_get_radius(network->model), basin_nef_get_radius(network->model));
  for (guint j = 0; j < self->neurons; j++) {
    if (pool->ablated && pool->ablated[j])
      continue;
    double squares = 0;
    for (guint i = 0; i < encoders->senders; i++)
      squares += pow(basin_projection_weights_get(encoders, i, j), 2);
    add_neuron(self, j, self->has_decoded ? encoders->values[j] : sqrt(squares), pool->bias[j],
               basin_projection_weights_get(&weights->projections[parts.decoders], j, 0));
  }
}

static void measure_symbol(const BasinNetwork *network, guint symbol, BasinTuning *self) {
  const guint hidden = basin_memory_get_parts(network->model).hidden;
  const BasinPoolWeights *pool = &network->weights->pools[hidden];
  g_autofree float *bias = g_memdup2(pool->bias, pool->units * sizeof(float));
  g_autofree guint8 *ablated =
      pool->ablated ? g_memdup2(pool->ablated, pool->units) : g_malloc0(pool->units);
  basin_damage_apply_to_bias(network->damage, network->model, hidden, bias);
  basin_damage_apply_to_units(network->damage, network->model, hidden, ablated);
  const BasinEnsemble ensemble =
      basin_ensemble_build(basin_model_get_memory(network->model), pool->bias, symbol);
  self->has_decoded = TRUE;
  self->axis = BASIN_TUNING_SIMILARITY;
  spread_axis(self, 0, 1);
  for (guint j = 0, neuron = self->first; j < self->n_curves; j++, neuron++)
    if (!ablated[neuron])
      add_neuron(self, neuron, ensemble.gain[j], 1 + ensemble.gain[j] * bias[neuron],
                 ensemble.output[j]);
}

BasinTuning *basin_tuning_new(const BasinNetwork *network, guint page) {
  const BasinModel *model = network->model;
  BasinTuning *self = g_new0(BasinTuning, 1);
  page = MIN(page, basin_tuning_count_pages(model) - 1);
  self->neurons = model->pools[basin_memory_get_parts(model).hidden].units;
  self->first = page * get_page_size(model);
  self->n_curves = MIN(get_page_size(model), self->neurons - self->first);
  if (model->kind == &basin_kind_nef)
    measure_population(network, self);
  else
    measure_symbol(network, page, self);
  return self;
}
