#include "memory/basin-ensemble.h"

#include <gsl/gsl_cdf.h>
#include <math.h>

#include "memory/basin-lif.h"
#include "memory/basin-population.h"

enum {
  NEURONS = BASIN_NEURONS_PER_SYMBOL,
  FIT_POINTS = 32
};

#define INTERCEPT_SPREAD 0.1
#define HIGHEST_THRESHOLD 0.9
#define NARROWEST_SPAN 1e-4

double basin_memory_get_threshold(const BasinMemory *memory) {
  if (!isnan(memory->threshold))
    return memory->threshold;
  const BasinMemoryParts parts = basin_memory_get_parts(&memory->model);
  const double symbols = basin_model_count_groups(&memory->model, parts.hidden);
  /* Half a wrong symbol wakes on average; or ten, if inhibition will silence them. */
  const double share = memory->inhibition > 0 ? MIN(10 / symbols, 0.25) : MIN(0.5 / symbols, 0.01);
  return MIN(gsl_cdf_ugaussian_Qinv(share) / sqrt(memory->model.pools[parts.cue].units),
             HIGHEST_THRESHOLD);
}

void basin_ensemble_draw_bias(double threshold, guint64 seed, guint symbol, float *bias) {
  BasinRandom random = {basin_key_mix(basin_key_mix_text(seed, "intercepts"), symbol)};
  const double spread = MIN(INTERCEPT_SPREAD, (1 - threshold) / 4);
  for (guint j = 0; j < NEURONS; j++)
    bias[(gsize)symbol * NEURONS + j] =
        (float)-(threshold + spread * (j + basin_random_uniform(&random)) / NEURONS);
}

static double get_rate(const BasinEnsemble *self, const float *bias, guint j, double similarity) {
  return basin_lif_rate(1 + self->gain[j] * (similarity + bias[j]));
}

/* [neuron][step, ramp] */
static BasinArray *fit_decoders(const BasinEnsemble *self, const float *bias, double threshold) {
  g_autoptr(BasinArray) rates = basin_array_new(FIT_POINTS, NEURONS);
  g_autoptr(BasinArray) targets = basin_array_new(FIT_POINTS, 2);
  for (guint point = 0; point < FIT_POINTS; point++) {
    const double excess = (1 - threshold) * (point + 0.5) / FIT_POINTS;
    for (guint j = 0; j < NEURONS; j++)
      basin_array_row(rates, point)[j] = get_rate(self, bias, j, threshold + excess);
    basin_array_row(targets, point)[0] = 1;
    basin_array_row(targets, point)[1] = excess;
  }
  return basin_array_solve_ridge(rates, targets, basin_rates_get_penalty(rates, 0.1));
}

BasinEnsemble basin_ensemble_build(const BasinMemory *memory, const float *bias, guint symbol) {
  bias += (gsize)symbol * NEURONS;
  BasinEnsemble self = {0};
  BasinRandom random = {basin_key_mix(basin_key_mix_text(memory->seed, "gains"), symbol)};
  double threshold = 1;
  for (guint j = 0; j < NEURONS; j++) {
    self.gain[j] = basin_lif_draw_gain(&random, MAX(1 + bias[j], NARROWEST_SPAN));
    threshold = MIN(threshold, -bias[j]);
  }

  /* Equal decoders sum to 1 at a similarity of 0.5, or further up if the threshold is high. */
  double total = 0;
  for (guint j = 0; j < NEURONS; j++)
    total += get_rate(&self, bias, j, MAX(0.5, 0.3 + 0.7 * threshold));
  const gboolean equal = memory->decoders == BASIN_DECODERS_POSITIVE;
  g_autoptr(BasinArray) fitted =
      !equal || memory->inhibition > 0 ? fit_decoders(&self, bias, threshold) : NULL;
  for (guint j = 0; j < NEURONS; j++) {
    const double *row = fitted ? basin_array_row(fitted, j) : (const double[]){0, 0};
    self.output[j] = equal ? 1 / MAX(total, 1) : row[memory->decoders == BASIN_DECODERS_RAMP];
    self.inhibition[j] = row[1];
  }
  return self;
}
