#include "memory/basin-lif.h"

#include <math.h>

#define MEMBRANE_TIME 0.02
#define REFRACTORY_TIME 0.002

double basin_lif_rate(double current) {
  return current > 1 ? 1 / (REFRACTORY_TIME + MEMBRANE_TIME * log1p(1 / (current - 1))) : 0;
}

double basin_lif_draw_gain(BasinRandom *random, double span) {
  const double rate = BASIN_LIF_TOP_RATE * (1 + basin_random_uniform(random)) / 2;
  return 1 / (expm1((1 / rate - REFRACTORY_TIME) / MEMBRANE_TIME) * span);
}

gboolean basin_lif_step(BasinLif *neuron, double current) {
  const double decay = neuron->refractory > 0
                           ? exp(MIN(neuron->refractory - BASIN_LIF_STEP, 0) / MEMBRANE_TIME)
                           : exp(-BASIN_LIF_STEP / MEMBRANE_TIME);
  const double voltage = current + (neuron->voltage - current) * decay;
  if (voltage > 1 && current > voltage) {
    const double since_spike = MEMBRANE_TIME * log((current - 1) / (current - voltage));
    *neuron = (BasinLif){0, REFRACTORY_TIME - since_spike};
    return TRUE;
  }
  *neuron = (BasinLif){CLAMP(voltage, 0, 1), MAX(neuron->refractory - BASIN_LIF_STEP, 0)};
  return FALSE;
}

double basin_synapse_get_share(double time) {
  return time > 0 ? -expm1(-BASIN_LIF_STEP / time) : 1;
}
