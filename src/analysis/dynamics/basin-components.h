/* Trajectories of a pool in its first two principal components. */
#pragma once

#include "network/basin-trace.h"
#include "numeric/basin-linalg.h"

typedef struct {
  guint pool;
  BasinArray *mean;    /* one row */
  BasinArray *axes;    /* two rows, each with its largest element positive */
  double explained[2]; /* shares of the variance */
} BasinComponents;

/* How many patterns of a pool make up the four million values that components are fitted on. */
guint basin_components_count_fitted(guint units, guint ticks);
/* Over every state of every pattern; of evenly spaced ones if there are more than that. */
BasinComponents *basin_components_new(const BasinTrace *trace, guint pool);
BasinComponents *basin_components_ref(const BasinComponents *components);
void basin_components_unref(BasinComponents *components);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BasinComponents, basin_components_unref)

typedef struct {
  guint n_patterns, n_states;
  double *x, *y; /* [pattern][state] */
} BasinPaths;

BasinPaths *basin_paths_new(guint n_patterns, guint ticks);
/* Fills in the patterns from `first` on. Any trace of the same pool can be seen in the same
 * components. */
void basin_paths_project(BasinPaths *paths, guint first, const BasinComponents *components,
                         const BasinTrace *trace);
void basin_paths_free(BasinPaths *paths);
