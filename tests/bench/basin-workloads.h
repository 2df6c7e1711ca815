/* Synthetic networks for the benchmarks, built in memory. */
#pragma once

#include "network/basin-pattern-set.h"
#include "network/basin-weights.h"

typedef struct {
  BasinModel *model;
  BasinPatternSet *patterns;
  BasinWeights *weights;
} BasinWorkload;

/* Three visible pools around a hidden one, and each item cued in each of them in turn. At
 * `scale` 1 it has the semantic model's 31,744 links. `update_every` is 0 for once per epoch. */
BasinWorkload basin_workload_new_hub(double scale, guint items, guint update_every);
/* 105 inputs, `hidden` recurrent units and 61 recurrent outputs; an update per 100 patterns. */
BasinWorkload basin_workload_new_reading(guint hidden, guint n_patterns);
void basin_workload_clear(BasinWorkload *workload);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(BasinWorkload, basin_workload_clear)

/* Writes NAME.basin, NAME.pat and NAME.mat, and gives the path of the first. */
char *basin_workload_save(const BasinWorkload *workload, const char *folder, const char *name);
/* The same for a reading network with ten times the usual 367,000 links, and 3,000 patterns. */
char *basin_workload_save_large(const char *folder);
