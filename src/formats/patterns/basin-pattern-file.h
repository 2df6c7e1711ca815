/* Patterns in any format that Basin knows: .pat, Lens examples, and tables of items. */
#pragma once

#include "formats/io/basin-source.h"
#include "network/basin-model.h"
#include "network/basin-pattern-set.h"

/* These check the patterns against the model. `notes` is as in BasinSource, and may be NULL. */
BasinPatternSet *basin_patterns_load(GFile *file, const BasinModel *model, GPtrArray *notes,
                                     GError **error);
BasinPatternSet *basin_patterns_read(const BasinSource *source, const BasinModel *model,
                                     GError **error);
/* A network that fits the patterns, for basin_patterns_read(). */
BasinModel *basin_patterns_propose_model(const BasinSource *source, GError **error);

/* Writes a table if the name ends in .csv, and otherwise .pat. The save is atomic. */
gboolean basin_patterns_save(GFile *file, const BasinModel *model, const BasinPatternSet *patterns,
                             GError **error);
