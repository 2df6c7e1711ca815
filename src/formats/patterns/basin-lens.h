/* Lens's example files, as text or binary. */
#pragma once

#include "formats/io/basin-source.h"
#include "network/basin-model.h"
#include "network/basin-pattern-set.h"

/* Notes whatever Basin cannot honour. */
BasinPatternSet *basin_lens_read_examples(const BasinSource *source, const BasinModel *model,
                                          GError **error);
/* Gives a model without pools those that the examples use, and their length. */
gboolean basin_lens_outline(const BasinSource *source, BasinModel *outline, GError **error);
