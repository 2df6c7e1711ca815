/* Storing patterns in one step, as Hopfield (1982) did. */
#pragma once

#include "network/basin-pattern-set.h"
#include "network/basin-weights.h"

/* A unit of a lone stored pattern gets this net input, or its negative. */
#define BASIN_HEBB_GAIN 8

/* Whether the model is one pool with free biases, fully linked to itself. */
gboolean basin_hebb_applies(const BasinModel *model);

/* Stores each different target once. With s = 2 target - 1 and N units, the link between units i
 * and j is 2 BASIN_HEBB_GAIN / N times the sum of s_i s_j, and no unit is linked to itself. A bias
 * is minus half of its unit's links, which makes off and on count as -1 and +1. Fails if the model
 * does not qualify, or no pattern has a target. */
BasinWeights *basin_hebb_store(const BasinModel *model, const BasinPatternSet *patterns,
                               GError **error);
