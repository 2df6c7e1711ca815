/* How alike a pool's patterns of activation are at one state. */
#pragma once

#include "network/basin-trace.h"
#include "numeric/basin-linalg.h"

/* The cosine between each two of `patterns`, which count within the trace. Silence is like
 * nothing but silence. */
BasinArray *basin_similarity_new(const BasinTrace *trace, guint pool, guint state,
                                 const guint *patterns, guint count);

/* Clusters 0 to count - 1 are the leaves, and merge i makes cluster count + i. */
typedef struct {
  guint left, right;
  double height;
} BasinMerge;

/* Average linkage on one minus the similarity. Gives count - 1 merges, lowest first. */
BasinMerge *basin_similarity_dup_merges(const BasinArray *similarity);
/* The leaves from left to right. */
guint *basin_merges_dup_order(const BasinMerge *merges, guint count);
