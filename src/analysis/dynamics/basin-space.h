/* A pool's activity for many patterns: all that the views of state space draw. */
#pragma once

#include "analysis/dynamics/basin-components.h"
#include "network/basin-pattern-set.h"
#include "network/basin-run.h"

/* The most patterns that are compared with each other. */
#define BASIN_SPACE_COMPARED 200

typedef struct BasinSpace {
  BasinPatternSet *patterns;
  GArray *indices; /* guint: the patterns of the set that are in the space */
  guint pool;
  BasinTrace *trace; /* of all of them; in a large space, of enough evenly spaced ones to compare */
  BasinComponents *components; /* these two are NULL if paths were not asked for */
  BasinPaths *paths;
  struct BasinSpace *intact; /* what a variant is compared with; NULL for that space itself */
} BasinSpace;

/* The largest hidden pool, or else the last pool. */
guint basin_space_choose_pool(const BasinModel *model);
/* The tag with the most values that colours can still tell apart, or NULL. */
const char *basin_space_choose_tag(const BasinPatternSet *patterns);

/* `where` is NULL or "tag=value". Paths, and the components that they are seen in, take a run of
 * every pattern. */
BasinSpace *basin_space_new(const BasinNetwork *intact, const BasinPatternSet *patterns,
                            const char *where, guint pool, gboolean with_paths, guint threads,
                            GCancellable *cancellable, GError **error);
/* The same patterns in the same components, for the network after damage or earlier in training. */
BasinSpace *basin_space_new_variant(const BasinSpace *intact, const BasinNetwork *network,
                                    guint threads, GCancellable *cancellable, GError **error);
/* Where a pattern of the trace is among the space's. */
guint basin_space_locate(const BasinSpace *space, guint traced);

BasinSpace *basin_space_ref(const BasinSpace *space);
void basin_space_unref(BasinSpace *space);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BasinSpace, basin_space_unref)
