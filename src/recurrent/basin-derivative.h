/* The weight error derivatives of one projection or one pool's biases (the handbook's 8.2.5), and
 * the update that they cause.
 *
 *     wed = the sum over patterns and ticks of a(t-1)' delta(t)
 *
 * A batch may come in several groups of patterns. The sum runs in the same order however it is cut.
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

/* One group's terms of that sum. Deltas that meet the same activations are added first, making one
 * term. */
typedef struct BasinAddends BasinAddends;

BasinAddends *basin_addends_new(BasinDerivative *derivative, const BasinUnfolding *unfolding);
void basin_addends_free(BasinAddends *addends);

/* Lists the terms of the patterns now in the unfolding. `opens` and `closes` say whether they are
 * the first and the last of their batch. Groups must be gathered in order. */
void basin_addends_gather(BasinAddends *addends, gboolean opens, gboolean closes);

/* Blocks are independent, but each must take the groups in order, and then be updated. */
guint basin_derivative_count_blocks(const BasinDerivative *derivative);
void basin_addends_sum_block(const BasinAddends *addends, guint index);
void basin_derivative_update_block(BasinDerivative *derivative, guint index);
/* Both at once, for a batch of one group, whose derivatives need never leave the cache. */
void basin_addends_update_block(const BasinAddends *addends, guint index);

/* `change` may be NULL. */
void basin_derivative_read(const BasinDerivative *derivative, BasinWeights *weights,
                           BasinWeights *change);
