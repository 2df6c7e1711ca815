/* The ten neurons of one symbol. Their biases are their intercepts, negated; the rest follows from
 * those and the model's seed, and is worked out only for the symbols that a cue wakes. */
#pragma once

#include "memory/basin-memory.h"

typedef struct {
  double gain[BASIN_NEURONS_PER_SYMBOL];
  double output[BASIN_NEURONS_PER_SYMBOL];     /* the decoders of the symbol's strength */
  double inhibition[BASIN_NEURONS_PER_SYMBOL]; /* of its similarity above the threshold, if used */
} BasinEnsemble;

/* `bias` is that of the whole intact pool. */
BasinEnsemble basin_ensemble_build(const BasinMemory *memory, const float *bias, guint symbol);

/* Spreads the intercepts evenly just above a threshold. */
void basin_ensemble_draw_bias(double threshold, guint64 seed, guint symbol, float *bias);

/* The model's threshold; by default, a similarity that wrong random symbols seldom reach. */
double basin_memory_get_threshold(const BasinMemory *memory);
