/* Everything that a network has learned, in the model's order. */
#pragma once

#include "network/basin-model.h"

typedef struct {
  guint senders, receivers; /* see basin_model_count_groups() */
  float *values;   /* [sender][receiver], which is how a MAT file stores receivers x senders */
  guint8 *present; /* same shape, 0 where a link is absent or severed; NULL if all exist */
  /* Set only in a large memory, which stores each symbol once: `values` are then borrowed from
   * the projection that leads in, and so are [receiver][sender]. Copies have their own. */
  gboolean mirrored;
} BasinProjectionWeights;

static inline float basin_projection_weights_get(const BasinProjectionWeights *projection,
                                                 gsize sender, gsize receiver) {
  return projection->values[projection->mirrored ? receiver * projection->senders + sender
                                                 : sender * projection->receivers + receiver];
}

typedef struct {
  guint units;
  float *bias;     /* [unit]; zeros if the pool has none */
  guint8 *ablated; /* [unit], 1 where a unit is held at 0; NULL if none is */
} BasinPoolWeights;

typedef struct {
  BasinProjectionWeights *projections;
  guint n_projections;
  BasinPoolWeights *pools;
  guint n_pools;
} BasinWeights;

/* All zero, with no masks: for a reader to fill. */
BasinWeights *basin_weights_new_zero(const BasinModel *model);
/* Starting weights and sparse links as the model describes them. */
BasinWeights *basin_weights_new_random(const BasinModel *model, guint64 seed);
BasinWeights *basin_weights_copy(const BasinWeights *weights);
BasinWeights *basin_weights_ref(const BasinWeights *weights);
void basin_weights_unref(BasinWeights *weights);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BasinWeights, basin_weights_unref)

/* Makes a projection the transpose of another, without a copy. */
void basin_weights_mirror(BasinWeights *weights, guint projection, guint original);

/* These give the mask, first making one that changes nothing if there is none. */
guint8 *basin_projection_weights_ensure_present(BasinProjectionWeights *projection);
guint8 *basin_pool_weights_ensure_ablated(BasinPoolWeights *pool);

gsize basin_projection_weights_count_links(const BasinProjectionWeights *projection);
gboolean basin_weights_are_finite(const BasinWeights *weights);
/* Bit for bit, masks included. */
gboolean basin_weights_equal(const BasinWeights *a, const BasinWeights *b);
