#include "formats/weights/basin-weight-file.h"

#include <glib/gi18n-lib.h>

#include "formats/io/basin-csv.h"
#include "formats/io/basin-file-type.h"
#include "formats/io/basin-number.h"
#include "formats/io/basin-save.h"
#include "formats/weights/basin-lens-weights.h"
#include "formats/weights/basin-mat.h"
#include "formats/weights/basin-weight-block.h"
#include "formats/weights/basin-wt.h"

BasinWeights *basin_weights_read(const BasinSource *source, const BasinModel *model,
                                 GError **error) {
  switch (basin_source_identify(source)) {
  case BASIN_FILE_MAT:
    return basin_mat_read(source, model, error);
  case BASIN_FILE_TEXT_WEIGHTS:
    return basin_wt_read(source, model, error);
  case BASIN_FILE_LENS_WEIGHTS:
    return basin_lens_read_weights(source, model, error);
  default:
    basin_source_fail_type(source, _("weights in a MAT, PDPTool or Lens file"), error);
    return NULL;
  }
}

BasinWeights *basin_weights_load(GFile *file, const BasinModel *model, GPtrArray *notes,
                                 GError **error) {
  g_autoptr(BasinSource) source = basin_source_load(file, notes, error);
  return source ? basin_weights_read(source, model, error) : NULL;
}

/* "pool,unit,label," for the first unit of each of `count` groups; for no pool, the one bias unit.
 */
static GPtrArray *dup_unit_cells(const BasinPool *pool, guint count) {
  GPtrArray *units = g_ptr_array_new_with_free_func(g_free);
  if (!pool)
    g_ptr_array_add(units, g_strdup("bias,,,"));
  for (guint unit = 0; pool && unit < pool->units; unit += MAX(pool->units / count, 1)) {
    GString *cells = g_string_new(NULL);
    basin_csv_append_text(cells, pool->name);
    g_string_append_printf(cells, ",%u,", unit + 1);
    basin_csv_append_text(cells, pool->labels ? pool->labels[unit] : "");
    g_ptr_array_add(units, g_string_free(g_string_append_c(cells, ','), FALSE));
  }
  return units;
}

static void append_links(GString *csv, const BasinWeightBlock *block, const BasinModel *model,
                         const BasinWeights *weights) {
  const gboolean is_bias = block->projection == BASIN_BIAS_BLOCK;
  const guint8 *present = is_bias ? NULL : weights->projections[block->projection].present;
  const float *values = basin_weight_block_get_values(block, weights);
  g_autoptr(GPtrArray) receivers = dup_unit_cells(&model->pools[block->pool], block->receivers);
  g_autoptr(GPtrArray) senders = dup_unit_cells(
      is_bias ? NULL : &model->pools[model->projections[block->projection].from], block->senders);
  for (gsize sender = 0, cell = 0; sender < block->senders; sender++)
    for (gsize receiver = 0; receiver < block->receivers; receiver++, cell++) {
      if (present && !present[cell])
        continue;
      g_string_append(g_string_append(csv, senders->pdata[sender]), receivers->pdata[receiver]);
      basin_float_append(csv, values[cell]);
      g_string_append_c(csv, '\n');
    }
}

static GBytes *write_links(const BasinModel *model, const BasinWeights *weights) {
  GString *csv = g_string_new("from_pool,from_unit,from_label,to_pool,to_unit,to_label,weight\n");
  g_autoptr(BasinWeights) plain = basin_weights_dup_unmirrored(weights);
  g_autoptr(GArray) blocks = basin_weight_blocks_new(model, weights);
  for (guint i = 0; i < blocks->len; i++)
    append_links(csv, &g_array_index(blocks, BasinWeightBlock, i), model, plain);
  return g_string_free_to_bytes(csv);
}

gboolean basin_weights_save(GFile *file, const BasinModel *model, const BasinWeights *weights,
                            GError **error) {
  g_autoptr(GError) cause = NULL;
  g_autoptr(GBytes) bytes = basin_file_has_extension(file, ".csv")
                                ? write_links(model, weights)
                                : basin_mat_write(model, weights, &cause);
  return cause ? basin_file_fail_save(file, cause->message, error)
               : basin_file_save(file, bytes, error);
}
