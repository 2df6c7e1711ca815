/* Weights, and the story of their training. Reference counted, and never changed once shared. */
#pragma once

#include "network/basin-trainer.h"

typedef struct {
  guint epoch;
  BasinWeights *weights;
} BasinCheckpoint;

typedef struct {
  char *name;
  BasinWeights *weights;
  gboolean trained; /* FALSE while they are as first drawn */
  BasinProgress progress;
  GArray *curve;       /* BasinErrorPoint */
  GArray *test_curve;  /* BasinErrorPoint */
  GArray *checkpoints; /* BasinCheckpoint, earliest first */
  /* For weights that were trained after a lesion, and so hold its damage: the name of the intact
   * set that they came from. Otherwise NULL. */
  char *origin;
} BasinWeightSet;

/* At epoch 0. `seed` is that of the pattern order. */
BasinWeightSet *basin_weight_set_new(const char *name, const BasinWeights *weights, guint64 seed);
BasinWeightSet *basin_weight_set_copy(const BasinWeightSet *set);
BasinWeightSet *basin_weight_set_ref(const BasinWeightSet *set);
void basin_weight_set_unref(BasinWeightSet *set);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BasinWeightSet, basin_weight_set_unref)

/* Whether the weights after this epoch would be kept. Checkpoints are evenly spaced from the
 * first, and when there are too many every other one goes. */
gboolean basin_weight_set_wants_checkpoint(const BasinWeightSet *set, guint epoch);
void basin_weight_set_add_checkpoint(BasinWeightSet *set, guint epoch, const BasinWeights *weights);
