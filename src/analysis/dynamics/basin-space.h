/* A pool's activity for many patterns: all that the views of state space draw. */
#pragma once

#include "analysis/dynamics/basin-components.h"
#include "network/basin-pattern-set.h"
#include "network/basin-run.h"

typedef struct BasinSpace {
  BasinPatternSet *patterns;
  GArray *indices; /* guint: the patterns of the set that were run */
  BasinTrace *trace;
  BasinComponents *components;
  BasinPaths *paths;
  struct BasinSpace *intact; /* what a variant is compared with; NULL for that space itself */
} BasinSpace;

/* The largest hidden pool, or else the last pool. */
guint basin_space_choose_pool(const BasinModel *model);
/* The tag with the most values that colours can still tell apart, or NULL. */
const char *basin_space_choose_tag(const BasinPatternSet *patterns);
/* A tag's values in order of first appearance. Borrows the strings. */
GPtrArray *basin_tag_dup_values(const BasinTag *tag);

/* Fits the components. `where` is NULL or "tag=value". */
BasinSpace *basin_space_new(const BasinNetwork *intact, const BasinPatternSet *patterns,
                            const char *where, guint pool, guint threads, GCancellable *cancellable,
                            GError **error);
/* The same patterns in the same components, for the network after damage or earlier in training. */
BasinSpace *basin_space_new_variant(const BasinSpace *intact, const BasinNetwork *network,
                                    guint threads, GCancellable *cancellable, GError **error);
BasinSpace *basin_space_ref(const BasinSpace *space);
void basin_space_unref(BasinSpace *space);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BasinSpace, basin_space_unref)
