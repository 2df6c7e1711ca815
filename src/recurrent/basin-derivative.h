/* The weight error derivatives of one projection or one pool's biases (the handbook's 8.2.5), and
 * the update that they cause.
 *
 *     wed = the sum over patterns and ticks of a(t-1)' delta(t)
 *
 * A batch may come in several slabs of patterns. The sum runs in the same order however it is cut.
 */
#pragma once

#include "recurrent/basin-unfolding.h"

typedef struct BasinDerivative BasinDerivative;

/* `change` is the previous update, and may be NULL. */
BasinDerivative *basin_derivative_new_for_links(BasinWiring *wiring, guint projection,
                                                const BasinWeights *weights,
                                                const BasinWeights *change);
BasinDerivative *basin_derivative_new_for_bias(BasinWiring *wiring, guint pool,
                                               const BasinWeights *change);
void basin_derivative_free(BasinDerivative *derivative);

typedef struct {
  BasinUnfolding *const *unfoldings;
  guint n_unfoldings;
  gboolean opens, closes; /* its batch */
} BasinSlab;

/* Lists the slab's terms, which must then be summed for each block, on any threads. Summing the
 * slab that closes a batch updates the wiring. */
void basin_derivative_gather(BasinDerivative *derivative, const BasinSlab *slab);
guint basin_derivative_count_blocks(const BasinDerivative *derivative);
void basin_derivative_sum_block(BasinDerivative *derivative, const BasinSlab *slab, guint index);

/* `change` may be NULL. */
void basin_derivative_read(const BasinDerivative *derivative, BasinWeights *weights,
                           BasinWeights *change);
