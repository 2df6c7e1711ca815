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
} BasinWeightBlock;

/* BasinWeightBlock, in order. A pool that should have no biases gets a block if `weights`, which
 * may be NULL, gives it some all the same. */
GArray *basin_weight_blocks_new(const BasinModel *model, const BasinWeights *weights);
/* An index, or -1 and an error. */
int basin_weight_blocks_find(const GArray *blocks, double pooln, double projn, GError **error);

/* A reference, or a copy if any projection is mirrored. */
BasinWeights *basin_weights_dup_unmirrored(const BasinWeights *weights);
/* [sender][receiver], from weights that are not mirrored. */
float *basin_weight_block_get_values(const BasinWeightBlock *block, const BasinWeights *weights);
/* For messages. */
char *basin_weight_block_dup_name(const BasinWeightBlock *block, const BasinModel *model);
gboolean basin_weight_block_check_shape(const BasinWeightBlock *block, const BasinModel *model,
                                        gsize receivers, gsize senders, GError **error);
/* Fails unless every block has been `seen`. */
gboolean basin_weight_blocks_check_complete(const GArray *blocks, const BasinModel *model,
                                            const gboolean *seen, GError **error);

/* Checks freshly read weights against their masks. If the file has none (`infer_masks`), absent
 * links are those that the model leaves out, or in a sparse projection those at 0. */
gboolean basin_weights_finish(BasinWeights *weights, const BasinModel *model, gboolean infer_masks,
                              GError **error);
