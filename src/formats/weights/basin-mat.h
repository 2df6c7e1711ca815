/* Weights as a MAT file in PDPTool's layout, with names and masks added. */
#pragma once

#include "formats/io/basin-source.h"
#include "network/basin-weights.h"

BasinWeights *basin_mat_read(const BasinSource *source, const BasinModel *model, GError **error);
/* The same weights always give the same bytes. Fails if there is no room for a temporary file. */
GBytes *basin_mat_write(const BasinModel *model, const BasinWeights *weights, GError **error);
