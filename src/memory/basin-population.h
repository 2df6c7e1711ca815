/* A population of the Neural Engineering Framework: fixed random tuning curves, and decoders found
 * by regularised least squares. */
#pragma once

#include "memory/basin-samples.h"

typedef enum {
  BASIN_NEURON_LIF,
  BASIN_NEURON_TANH, /* 1 + tanh, to show that the shape of the curves matters little */
} BasinNeuron;

/* The input currents are x weights + bias. */
typedef struct {
  BasinNeuron neuron;
  BasinArray *weights; /* [dimension][neuron]: the gain times the encoder */
  BasinArray *bias;    /* one row */
  double noise;        /* the standard deviation of noise in the currents; usually 0 */
  guint64 noise_key;
} BasinPopulation;

/* Tuned to inputs of up to `radius` in length. */
BasinPopulation basin_population_draw(BasinNeuron neuron, guint neurons, guint dimensions,
                                      double radius, BasinRandom *random);
void basin_population_clear(BasinPopulation *population);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(BasinPopulation, basin_population_clear)

/* The decoders minimise |rates decoders - targets|^2 + penalty |decoders|^2. */
typedef struct {
  BasinArray *rates, *targets;
  double penalty;
} BasinDecoding;

/* `regularisation` is the noise that the decoders should withstand, as a share of the top rate. */
BasinDecoding basin_population_pose(const BasinPopulation *population, const BasinSamples *samples,
                                    double regularisation);
void basin_decoding_clear(BasinDecoding *decoding);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(BasinDecoding, basin_decoding_clear)

/* Poses and solves that problem: [neuron][output]. */
BasinArray *basin_population_fit(const BasinPopulation *population, const BasinSamples *samples,
                                 double regularisation);
BasinArray *basin_population_apply(const BasinPopulation *population, const BasinArray *decoders,
                                   const BasinArray *inputs);

/* The penalty for a matrix of rates. */
double basin_rates_get_penalty(const BasinArray *rates, double regularisation);

/* Slopes are differences over this far each way, since a LIF curve starts infinitely steeply. */
#define BASIN_SLOPE_STEP 0.02
