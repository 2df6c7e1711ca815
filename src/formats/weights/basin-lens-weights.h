/* Lens's weight files, as text or binary. */
#pragma once

#include "formats/io/basin-source.h"
#include "network/basin-weights.h"

BasinWeights *basin_lens_read_weights(const BasinSource *source, const BasinModel *model,
                                      GError **error);
