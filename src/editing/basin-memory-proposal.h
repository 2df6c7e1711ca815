/* A feedforward memory for a user's own patterns. */
#pragma once

#include "network/basin-kind.h"

/* The kinds that can be proposed for any patterns, ending with NULL. */
extern const char *const basin_proposed_kind_names[];

/* A linear, MLP or NEF memory with the visible pools of another model. If none of those is for
 * output alone, the memory gives back its cue. */
BasinModel *basin_memory_propose(const BasinModel *like, const BasinKind *kind, guint n_patterns,
                                 GError **error);
/* Sets the options that depend on the size of the numbers. */
void basin_memory_suit_patterns(BasinModel *model, const BasinPatternSet *patterns);
