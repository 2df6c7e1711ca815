/* PDPTool's text weights, .wt. */
#pragma once

#include "formats/io/basin-source.h"
#include "network/basin-weights.h"

/* PDPTool appends at each save. This takes the last set, and notes if there are others. */
BasinWeights *basin_wt_read(const BasinSource *source, const BasinModel *model, GError **error);
