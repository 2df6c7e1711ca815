/* Weights in any format that Basin knows: MAT, PDPTool's text, and Lens's text and binary. */
#pragma once

#include "formats/io/basin-source.h"
#include "network/basin-weights.h"

/* These check the weights against the model. `notes` is as in BasinSource, and may be NULL. */
BasinWeights *basin_weights_load(GFile *file, const BasinModel *model, GPtrArray *notes,
                                 GError **error);
BasinWeights *basin_weights_read(const BasinSource *source, const BasinModel *model,
                                 GError **error);

/* Writes a row per link if the name ends in .csv, and otherwise a MAT file. The save is atomic. */
gboolean basin_weights_save(GFile *file, const BasinModel *model, const BasinWeights *weights,
                            GError **error);
