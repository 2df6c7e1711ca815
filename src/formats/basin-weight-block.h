/* PDPTool and Lens both store weights as numbered blocks: for each receiving pool its biases, if
 * it has any, and then its projections in order. */
#pragma once

#include "network/basin-weights.h"

#define BASIN_BIAS_BLOCK (-1)

typedef struct {
  guint pool;
  int projection; /* or BASIN_BIAS_BLOCK */
  guint receivers, senders;
  guint pooln, projn; /* PDPTool's numbers */
} BasinBlock;

/* BasinBlock, in order. A pool that should have no biases gets a block if `weights`, which may be
 * NULL, gives it some all the same. */
GArray *basin_blocks_new(const BasinModel *model, const BasinWeights *weights);
/* An index, or -1 and an error. */
int basin_blocks_find(const GArray *blocks, double pooln, double projn, GError **error);

/* A reference, or a copy if any projection is mirrored. */
BasinWeights *basin_weights_dup_unmirrored(const BasinWeights *weights);
/* [sender][receiver], from weights that are not mirrored. */
float *basin_block_get_values(const BasinBlock *block, const BasinWeights *weights);
/* For messages. */
char *basin_block_dup_name(const BasinBlock *block, const BasinModel *model);
gboolean basin_block_check_shape(const BasinBlock *block, const BasinModel *model, gsize receivers,
                                 gsize senders, GError **error);
/* Fails unless every block has been `seen`. */
gboolean basin_blocks_check_complete(const GArray *blocks, const BasinModel *model,
                                     const gboolean *seen, GError **error);

/* Checks freshly read weights against their masks. If the file has none (`infer_masks`), absent
 * links are those that the model leaves out, or in a sparse projection those at 0. */
gboolean basin_weights_finish(BasinWeights *weights, const BasinModel *model, gboolean infer_masks,
                              GError **error);
