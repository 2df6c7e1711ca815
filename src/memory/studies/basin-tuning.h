/* The tuning curves of some of a memory's neurons, as lesions leave them. */
#pragma once

#include "memory/basin-memory.h"

#define BASIN_TUNING_POINTS 201
#define BASIN_TUNING_CURVES 40

typedef enum {
  BASIN_TUNING_INPUT,      /* of a population with one input */
  BASIN_TUNING_PREFERRED,  /* the cue along each neuron's own encoder */
  BASIN_TUNING_SIMILARITY, /* the cue's cosine with the one symbol whose neurons these are */
} BasinTuningAxis;

typedef struct {
  BasinTuningAxis axis;
  guint neurons, n_curves; /* in the pool, and here */
  guint first;             /* the neuron of the first curve */
  double x[BASIN_TUNING_POINTS];
  double rates[BASIN_TUNING_CURVES][BASIN_TUNING_POINTS];
  gboolean has_decoded;                /* unless the axis differs from neuron to neuron */
  double decoded[BASIN_TUNING_POINTS]; /* the first output, or the symbol's strength */
} BasinTuning;

/* How many pages of curves the model has, a page being some neurons or one symbol; 0 if it has no
 * LIF neurons. */
guint basin_tuning_count_pages(const BasinModel *model);
BasinTuning *basin_tuning_new(const BasinNetwork *network, guint page);
