/* Three units that excite themselves and inhibit each other alike. By symmetry the one that starts
 * highest wins, so its basins are known exactly. */
#pragma once

#include "network/basin-pattern-set.h"
#include "network/basin-weights.h"

/* One pool, `rivals`; 10 intervals of 2 ticks; bias 2. */
BasinModel *basin_rival_model_new(void);
/* 10 from a unit to itself, and -10 to the others. */
BasinWeights *basin_rival_weights_new(const BasinModel *model);
/* "a", "b" and "c" clamp their own unit on and the others off for an interval. */
BasinPatternSet *basin_rival_patterns_new(void);
