#include "memory/basin-population.h"

#include <math.h>
#include <string.h>

#include "memory/basin-lif.h"

#define TANH_GAIN 4

BasinPopulation basin_population_draw(BasinNeuron neuron, guint neurons, guint dimensions,
                                      double radius, BasinRandom *random) {
  BasinPopulation self = {neuron, basin_array_new(dimensions, neurons),
                          basin_array_new(1, neurons)};
  /* In many dimensions an input is nearly at right angles to every encoder. */
  const double reach = MIN(1, 2 / sqrt(dimensions));
  for (guint j = 0; j < neurons; j++) {
    g_autoptr(BasinArray) encoder = basin_rows_draw(1, dimensions, random);
    const double intercept = reach * (-1 + 1.9 * basin_random_uniform(random));
    const gboolean lif = neuron == BASIN_NEURON_LIF;
    const double gain = lif ? basin_lif_draw_gain(random, 1 - intercept) : TANH_GAIN;
    const double scale = gain / (radius * basin_array_norm(encoder));
    for (guint i = 0; i < dimensions; i++)
      basin_array_row(self.weights, i)[j] = scale * encoder->values[i];
    self.bias->values[j] = (lif ? 1 : 0) - gain * intercept;
  }
  return self;
}

void basin_population_clear(BasinPopulation *population) {
  g_clear_pointer(&population->weights, basin_array_free);
  g_clear_pointer(&population->bias, basin_array_free);
}

/* [input][neuron] */
static BasinArray *dup_rates(const BasinPopulation *population, const BasinArray *inputs) {
  BasinArray *rates = basin_rows_repeat(population->bias, inputs->rows);
  basin_array_multiply_into(BASIN_PRODUCT_AB, inputs, population->weights, 1, rates);
  if (population->noise > 0)
    basin_rows_add_noise(rates, population->noise, &(BasinRandom){population->noise_key});
  for (gsize i = 0; i < basin_array_count(rates); i++)
    rates->values[i] = population->neuron == BASIN_NEURON_LIF ? basin_lif_rate(rates->values[i])
                                                              : 1 + tanh(rates->values[i]);
  return rates;
}

double basin_rates_get_penalty(const BasinArray *rates, double regularisation) {
  double top = 0;
  for (gsize i = 0; i < basin_array_count(rates); i++)
    top = MAX(top, rates->values[i]);
  return rates->rows * (regularisation * top) * (regularisation * top);
}

/* The rates a small step along each tangent of each sample. */
static BasinArray *dup_rates_beside(const BasinPopulation *self, const BasinSamples *samples,
                                    double step) {
  const BasinArray *tangents = samples->tangents;
  const guint dimensions = samples->inputs->columns;
  g_autoptr(BasinArray) moved = basin_rows_repeat(
      samples->inputs, tangents ? tangents->rows / samples->inputs->rows : dimensions);
  for (guint row = 0; row < moved->rows; row++)
    for (guint i = 0; i < dimensions; i++)
      basin_array_row(moved, row)[i] +=
          step * (tangents ? basin_array_row(tangents, row)[i] : i == row % dimensions);
  return dup_rates(self, moved);
}

/* Returns the first of the new rows, which are zero. */
static double *append_rows(BasinArray *array, guint rows) {
  const gsize before = basin_array_count(array);
  array->rows += rows;
  array->values = g_renew(double, array->values, basin_array_count(array));
  return memset(array->values + before, 0, (gsize)rows * array->columns * sizeof(double));
}

BasinDecoding basin_population_pose(const BasinPopulation *population, const BasinSamples *samples,
                                    double regularisation) {
  BasinDecoding decoding = {dup_rates(population, samples->inputs),
                            basin_array_copy(samples->targets)};
  decoding.penalty = basin_rates_get_penalty(decoding.rates, regularisation);
  if (samples->tangent_weight > 0) {
    g_autoptr(BasinArray) ahead = dup_rates_beside(population, samples, BASIN_SLOPE_STEP);
    g_autoptr(BasinArray) behind = dup_rates_beside(population, samples, -BASIN_SLOPE_STEP);
    const double scale = sqrt(samples->tangent_weight) / (2 * BASIN_SLOPE_STEP);
    double *slopes = append_rows(decoding.rates, ahead->rows);
    for (gsize i = 0; i < basin_array_count(ahead); i++)
      slopes[i] = scale * (ahead->values[i] - behind->values[i]);
    append_rows(decoding.targets, ahead->rows);
  }
  return decoding;
}

void basin_decoding_clear(BasinDecoding *decoding) {
  g_clear_pointer(&decoding->rates, basin_array_free);
  g_clear_pointer(&decoding->targets, basin_array_free);
}

BasinArray *basin_population_fit(const BasinPopulation *population, const BasinSamples *samples,
                                 double regularisation) {
  g_auto(BasinDecoding) decoding = basin_population_pose(population, samples, regularisation);
  return basin_array_solve_ridge(decoding.rates, decoding.targets, decoding.penalty);
}

BasinArray *basin_population_apply(const BasinPopulation *population, const BasinArray *decoders,
                                   const BasinArray *inputs) {
  g_autoptr(BasinArray) rates = dup_rates(population, inputs);
  return basin_array_multiply(BASIN_PRODUCT_AB, rates, decoders);
}
