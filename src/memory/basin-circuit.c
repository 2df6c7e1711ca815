#include "memory/basin-circuit.h"

#include <math.h>
#include <string.h>

#include "memory/basin-lif.h"
#include "memory/basin-symbols.h"
#include "numeric/basin-floats.h"

enum {
  NEURONS = BASIN_NEURONS_PER_SYMBOL,
  SETTLING_STEPS = 100
};

/* No Gaussian draw in single precision goes further than this many deviations. */
#define NOISE_REACH 6
/* Of outputs kept from tick to tick; a severe lesion can wake most of a large memory. */
#define MOST_KEPT_BYTES 32e6

BasinLayer basin_layer_prepare(const BasinNetwork *network, const BasinTrace *trace) {
  const BasinModel *model = network->model;
  const guint pool = basin_memory_get_parts(model).hidden;
  const BasinPoolWeights *neurons = &network->weights->pools[pool];
  BasinLayer layer = {network,
                      neurons->units / NEURONS,
                      neurons->bias,
                      g_memdup2(neurons->bias, neurons->units * sizeof(float)),
                      g_new(float, neurons->units / NEURONS),
                      basin_trace_get_ablated(trace, pool)};
  basin_damage_apply_to_bias(network->damage, model, pool, layer.bias);
  const double noise = basin_damage_get_noise(network->damage, model, pool).deviation;
  for (guint symbol = 0; symbol < layer.symbols; symbol++) {
    const float *bias = layer.bias + (gsize)symbol * NEURONS;
    layer.waking[symbol] =
        (float)(-bias[basin_floats_find_largest(NEURONS, bias)] - NOISE_REACH * noise);
  }
  return layer;
}

void basin_layer_clear(BasinLayer *layer) {
  g_clear_pointer(&layer->bias, g_free);
  g_clear_pointer(&layer->waking, g_free);
}

typedef struct {
  guint symbol;
  BasinEnsemble ensemble;
  BasinLif neurons[NEURONS];
  double rates[NEURONS];
  double similarity;           /* after the input synapse */
  double strength, inhibition; /* decoded, after their synapses */
  float *output;               /* the symbol as damaged, once it has been needed */
} Awake;

struct BasinCircuit {
  const BasinLayer *layer;
  const BasinMemory *memory;
  BasinMemoryParts parts;
  GArray *awake;
  double total_inhibition; /* that the last step felt */
  double kept_bytes;
};

BasinCircuit *basin_circuit_new(const BasinLayer *layer, const float *peaks) {
  const BasinModel *model = layer->network->model;
  BasinCircuit *self = g_new(BasinCircuit, 1);
  *self = (BasinCircuit){layer, basin_model_get_memory(model), basin_memory_get_parts(model),
                         g_array_new(FALSE, FALSE, sizeof(Awake))};
  for (guint symbol = 0; symbol < layer->symbols; symbol++) {
    if (!(peaks[symbol] > layer->waking[symbol]))
      continue;
    Awake awake = {symbol, basin_ensemble_build(self->memory, layer->intact_bias, symbol)};
    for (guint j = 0; j < NEURONS; j++) {
      const double at_rest = 1 + awake.ensemble.gain[j] * layer->bias[(gsize)symbol * NEURONS + j];
      awake.neurons[j].voltage = CLAMP(at_rest, 0, 1);
    }
    g_array_append_val(self->awake, awake);
  }
  return self;
}

void basin_circuit_free(BasinCircuit *circuit) {
  for (guint i = 0; i < circuit->awake->len; i++)
    g_free(g_array_index(circuit->awake, Awake, i).output);
  g_array_unref(circuit->awake);
  g_free(circuit);
}

typedef struct {
  const float *similarities, *noise;
  double input_share, output_share; /* of the synapses; 1 where there is none */
  gboolean spiking;
  guint state;
  GArray *spikes;
} Step;

static void step_symbol(const BasinCircuit *self, const Step *step, Awake *awake) {
  awake->similarity += step->input_share * (step->similarities[awake->symbol] - awake->similarity);
  const double drive = awake->similarity - self->memory->inhibition *
                                               MAX(self->total_inhibition - awake->inhibition, 0);
  double strength = 0, inhibition = 0;
  for (guint j = 0; j < NEURONS; j++) {
    const guint neuron = awake->symbol * NEURONS + j;
    if (self->layer->ablated[neuron])
      continue;
    const double net = drive + self->layer->bias[neuron] + (step->noise ? step->noise[neuron] : 0);
    const double current = 1 + awake->ensemble.gain[j] * net;
    const double rate = step->spiking ? basin_lif_step(&awake->neurons[j], current) / BASIN_LIF_STEP
                                      : basin_lif_rate(current);
    if (rate > 0 && step->spikes)
      g_array_append_vals(step->spikes, &(BasinSpike){step->state, {self->parts.hidden, neuron}},
                          1);
    awake->rates[j] += step->output_share * (rate - awake->rates[j]);
    strength += awake->ensemble.output[j] * rate;
    inhibition += awake->ensemble.inhibition[j] * rate;
  }
  awake->strength += step->output_share * (strength - awake->strength);
  awake->inhibition += step->output_share * (inhibition - awake->inhibition);
}

/* Each symbol is inhibited by all the others: by the total, less its own part. */
static void advance(BasinCircuit *self, const Step *step) {
  self->total_inhibition = 0;
  for (guint i = 0; i < self->awake->len; i++)
    self->total_inhibition += g_array_index(self->awake, Awake, i).inhibition;
  for (guint i = 0; i < self->awake->len; i++)
    step_symbol(self, step, &g_array_index(self->awake, Awake, i));
}

void basin_circuit_settle(BasinCircuit *circuit, const float *similarities, const float *noise) {
  const gboolean inhibited = circuit->memory->inhibition > 0;
  const Step step = {similarities, noise, 1,
                     basin_synapse_get_share(inhibited ? BASIN_SYNAPSE_TIME : 0)};
  for (guint i = 0; i < (inhibited ? SETTLING_STEPS : 1); i++)
    advance(circuit, &step);
}

void basin_circuit_spike(BasinCircuit *circuit, const float *similarities, const float *noise,
                         guint state, GArray *spikes) {
  advance(circuit, &(Step){similarities, noise,
                           basin_synapse_get_share(circuit->memory->input_synapse / 1e3),
                           basin_synapse_get_share(BASIN_SYNAPSE_TIME), TRUE, state, spikes});
}

guint basin_circuit_read_output(BasinCircuit *circuit, float *output) {
  const guint units = circuit->memory->model.pools[circuit->parts.output].units;
  memset(output, 0, units * sizeof(float));
  const Awake *leader = NULL;
  for (guint i = 0; i < circuit->awake->len; i++) {
    Awake *awake = &g_array_index(circuit->awake, Awake, i);
    const float strength = (float)awake->strength;
    if (strength == 0)
      continue;
    if (!leader || awake->strength > leader->strength)
      leader = awake;
    if (!awake->output) {
      awake->output = g_new(float, units);
      basin_symbols_read_output(circuit->layer->network, awake->symbol, awake->output);
      circuit->kept_bytes += units * sizeof(float);
    }
    for (guint unit = 0; unit < units; unit++)
      output[unit] += strength * awake->output[unit];
    if (circuit->kept_bytes > MOST_KEPT_BYTES) {
      g_clear_pointer(&awake->output, g_free);
      circuit->kept_bytes -= units * sizeof(float);
    }
  }
  return leader ? leader->symbol : 0;
}

void basin_circuit_read_neurons(const BasinCircuit *circuit, const float *similarities,
                                const float *noise, float *net_inputs, float *rates) {
  const BasinLayer *layer = circuit->layer;
  const double inhibition = circuit->memory->inhibition * MAX(circuit->total_inhibition, 0);
  for (guint neuron = 0; neuron < layer->symbols * NEURONS; neuron++)
    net_inputs[neuron] = similarities[neuron / NEURONS] - (float)inhibition + layer->bias[neuron] +
                         (noise ? noise[neuron] : 0);
  memset(rates, 0, (gsize)layer->symbols * NEURONS * sizeof(float));
  for (guint i = 0; i < circuit->awake->len; i++) {
    const Awake *awake = &g_array_index(circuit->awake, Awake, i);
    for (guint j = 0; j < NEURONS; j++) {
      rates[awake->symbol * NEURONS + j] = (float)awake->rates[j];
      net_inputs[awake->symbol * NEURONS + j] +=
          (float)(circuit->memory->inhibition * awake->inhibition);
    }
  }
}
