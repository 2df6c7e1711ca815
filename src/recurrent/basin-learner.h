/* Backpropagation through time: the learner of basin-kind.h, which describes these. */
#pragma once

#include "network/basin-kind.h"

gpointer basin_learner_new(const BasinNetwork *network, const BasinPatternSet *patterns,
                           const BasinProgress *progress, guint threads);
gboolean basin_learner_update(gpointer data, const BasinBatch *batch, BasinErrors *errors);
void basin_learner_read(gconstpointer data, BasinWeights *weights, BasinProgress *progress);
void basin_learner_free(gpointer data);
