/* The middle layer of a cleanup memory, as rates or as spikes.
 *
 * A symbol whose similarity never reaches its lowest intercept stays silent whatever its neurons'
 * voltages. A run's cues are known beforehand, so leaving those symbols asleep is exact. */
#pragma once

#include "memory/basin-ensemble.h"

/* What the circuits of one run share. */
typedef struct {
  const BasinNetwork *network;
  guint symbols;
  const float *intact_bias;
  float *bias;           /* [neuron], as damaged */
  float *waking;         /* [symbol]: the similarity above which it may fire */
  const guint8 *ablated; /* [neuron] */
} BasinLayer;

BasinLayer basin_layer_prepare(const BasinNetwork *network, const BasinTrace *trace);
void basin_layer_clear(BasinLayer *layer);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(BasinLayer, basin_layer_clear)

typedef struct BasinCircuit BasinCircuit;

/* At rest. `peaks` holds each symbol's highest similarity in what is to come. */
BasinCircuit *basin_circuit_new(const BasinLayer *layer, const float *peaks);
void basin_circuit_free(BasinCircuit *circuit);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BasinCircuit, basin_circuit_free)

/* In these two, `noise` is added to each neuron's net input, and may be NULL. */

/* The steady rates: at once, or after a tenth of a second of mutual inhibition. */
void basin_circuit_settle(BasinCircuit *circuit, const float *similarities, const float *noise);
/* One millisecond. Appends to `spikes` unless that is NULL. */
void basin_circuit_spike(BasinCircuit *circuit, const float *similarities, const float *noise,
                         guint state, GArray *spikes);

/* Returns the strongest symbol, or 0 if all are silent. */
guint basin_circuit_read_output(BasinCircuit *circuit, float *output);
/* Each neuron's distance above its intercept, and its rate in Hz; spikes pass through a synapse.
 * `similarities` are those that have arrived, for the sake of the symbols that sleep. */
void basin_circuit_read_neurons(const BasinCircuit *circuit, const float *similarities,
                                const float *noise, float *net_inputs, float *rates);
