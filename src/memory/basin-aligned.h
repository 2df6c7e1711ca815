/* The memories whose hidden units are aligned with symbols: the ideal one, which picks the nearest,
 * and the cleanup memory of Stewart, Tang and Eliasmith (2011). They scale each cue to unit length.
 * basin-kind.h describes these functions. */
#pragma once

#include "memory/basin-memory.h"

void basin_ideal_run(const BasinRun *run, BasinTrace *trace);
void basin_cleanup_run(const BasinRun *run, BasinTrace *trace);
void basin_spiking_run(const BasinRun *run, BasinTrace *trace);

/* These are in basin-storing.c. */
BasinWeights *basin_aligned_draw_weights(const BasinModel *model, guint64 seed);
BasinPatternSet *basin_aligned_make_patterns(const BasinModel *model);
gboolean basin_aligned_check_training(const BasinModel *model, const BasinPatternSet *patterns,
                                      GError **error);
gboolean basin_aligned_update(gpointer data, const BasinBatch *batch, BasinErrors *errors);
