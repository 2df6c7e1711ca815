#include "formats/weights/basin-weight-block.h"

#include <glib/gi18n-lib.h>

#include "network/basin-error.h"

static gboolean has_biases(const BasinModel *model, const BasinWeights *weights, guint pool) {
  for (guint unit = 0; weights && unit < weights->pools[pool].units; unit++)
    if (weights->pools[pool].bias[unit] != 0)
      return TRUE;
  return model->pools[pool].bias != BASIN_BIAS_NONE;
}

GArray *basin_weight_blocks_new(const BasinModel *model, const BasinWeights *weights) {
  GArray *blocks = g_array_new(FALSE, FALSE, sizeof(BasinWeightBlock));
  for (guint pool = 0; pool < model->n_pools; pool++) {
    /* PDPTool's pool 1 is the bias unit. */
    BasinWeightBlock block = {pool, BASIN_BIAS_BLOCK, model->pools[pool].units, 1, pool + 2, 0};
    if (has_biases(model, weights, pool)) {
      block.projn++;
      g_array_append_val(blocks, block);
    }
    for (guint i = 0; i < model->n_projections; i++)
      if (model->projections[i].to == pool) {
        block.projection = i;
        block.receivers = basin_model_count_groups(model, pool);
        block.senders = basin_model_count_groups(model, model->projections[i].from);
        block.projn++;
        g_array_append_val(blocks, block);
      }
  }
  return blocks;
}

int basin_weight_blocks_find(const GArray *blocks, double pooln, double projn, GError **error) {
  for (guint i = 0; i < blocks->len; i++)
    if (g_array_index(blocks, BasinWeightBlock, i).pooln == pooln &&
        g_array_index(blocks, BasinWeightBlock, i).projn == projn)
      return i;
  basin_input_fail(error,
                   _("These weights are for another network: the model has no projection %g into "
                     "pool %g, counting the bias as the first of each."),
                   projn, pooln);
  return -1;
}

BasinWeights *basin_weights_dup_unmirrored(const BasinWeights *weights) {
  for (guint i = 0; i < weights->n_projections; i++)
    if (weights->projections[i].mirrored)
      return basin_weights_copy(weights);
  return basin_weights_ref(weights);
}

float *basin_weight_block_get_values(const BasinWeightBlock *block, const BasinWeights *weights) {
  return block->projection == BASIN_BIAS_BLOCK ? weights->pools[block->pool].bias
                                               : weights->projections[block->projection].values;
}

char *basin_weight_block_dup_name(const BasinWeightBlock *block, const BasinModel *model) {
  if (block->projection == BASIN_BIAS_BLOCK)
    return g_strdup_printf(_("bias → %s"), model->pools[block->pool].name);
  return basin_model_dup_projection_name(model, block->projection);
}

gboolean basin_weight_block_check_shape(const BasinWeightBlock *block, const BasinModel *model,
                                        gsize receivers, gsize senders, GError **error) {
  g_autofree char *name = basin_weight_block_dup_name(block, model);
  return (receivers == block->receivers && senders == block->senders) ||
         basin_input_fail(error,
                          _("The weights of “%s” are %.0f × %.0f (receivers × senders), but the "
                            "model needs %u × %u."),
                          name, (double)receivers, (double)senders, block->receivers,
                          block->senders);
}

gboolean basin_weight_blocks_check_complete(const GArray *blocks, const BasinModel *model,
                                            const gboolean *seen, GError **error) {
  for (guint i = 0; i < blocks->len; i++)
    if (!seen[i]) {
      g_autofree char *name =
          basin_weight_block_dup_name(&g_array_index(blocks, BasinWeightBlock, i), model);
      return basin_input_fail(error, _("The weights of “%s” are missing."), name);
    }
  return TRUE;
}

static gboolean finish_projection(BasinProjectionWeights *weights, BasinLinks links,
                                  gboolean infer_mask) {
  if (infer_mask && links != BASIN_LINKS_FULL)
    basin_projection_weights_ensure_present(weights);
  if (!weights->present && links != BASIN_LINKS_ONE_TO_ONE)
    return TRUE;
  for (gsize sender = 0, cell = 0; sender < weights->senders; sender++)
    for (gsize receiver = 0; receiver < weights->receivers; receiver++, cell++) {
      const gboolean allowed = links != BASIN_LINKS_ONE_TO_ONE || sender == receiver;
      if (infer_mask && weights->present)
        weights->present[cell] = links == BASIN_LINKS_SPARSE ? weights->values[cell] != 0 : allowed;
      if (weights->values[cell] != 0 && (!allowed || (weights->present && !weights->present[cell])))
        return FALSE;
    }
  return TRUE;
}

gboolean basin_weights_finish(BasinWeights *weights, const BasinModel *model, gboolean infer_masks,
                              GError **error) {
  if (!basin_weights_are_finite(weights))
    return basin_input_fail(error, _("Some weights are infinite or not numbers."));
  for (guint i = 0; i < model->n_projections; i++)
    if (!finish_projection(&weights->projections[i], model->projections[i].links, infer_masks)) {
      g_autofree char *name = basin_model_dup_projection_name(model, i);
      return basin_input_fail(error, _("“%s” has weights on links that do not exist."), name);
    }
  return TRUE;
}
