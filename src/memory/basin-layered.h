/* The linear, MLP and NEF memories, which have a weight for every link. basin-kind.h describes
 * these functions. */
#pragma once

#include "memory/basin-memory.h"
#include "memory/basin-mlp.h"

void basin_layered_run(const BasinRun *run, BasinTrace *trace);

BasinWeights *basin_linear_draw_weights(const BasinModel *model, guint64 seed);
BasinWeights *basin_mlp_draw_weights(const BasinModel *model, guint64 seed);
BasinWeights *basin_nef_draw_weights(const BasinModel *model, guint64 seed);

/* Between a two-layer model's weights and their double-precision form. NULL weights are zero. */
BasinMlp *basin_mlp_new_from_weights(const BasinModel *model, const BasinWeights *weights);
void basin_mlp_store(const BasinMlp *mlp, const BasinModel *model, BasinWeights *weights);

/* The length of the cues that the neurons are tuned to. */
double basin_nef_get_radius(const BasinModel *model);
