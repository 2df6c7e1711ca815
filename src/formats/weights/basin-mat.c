#include "formats/weights/basin-mat.h"

#include <glib/gi18n-lib.h>
#include <math.h>
#include <matio.h>
#include <string.h>

#include "formats/weights/basin-mat-frame.h"
#include "formats/weights/basin-weight-block.h"
#include "network/basin-error.h"

#define WEIGHTS "wtstruct"
#define ABLATED "ablated"

static const char *const variables[] = {WEIGHTS, ABLATED, NULL};

G_DEFINE_AUTOPTR_CLEANUP_FUNC(mat_t, Mat_Close)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(matvar_t, Mat_VarFree)

/* matio works only on files with paths. This one is deleted when it goes out of scope. */
typedef GFile Scratch;

static Scratch *scratch_new(GBytes *contents, GError **error) {
  g_autoptr(GFileIOStream) stream = NULL;
  g_autoptr(GFile) file = g_file_new_tmp("basin-XXXXXX.mat", &stream, error);
  if (!file || !contents ||
      g_output_stream_write_all(g_io_stream_get_output_stream(G_IO_STREAM(stream)),
                                g_bytes_get_data(contents, NULL), g_bytes_get_size(contents), NULL,
                                NULL, error))
    return g_steal_pointer(&file);
  g_file_delete(file, NULL, NULL);
  return NULL;
}

static void scratch_free(Scratch *scratch) {
  g_file_delete(scratch, NULL, NULL);
  g_object_unref(scratch);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Scratch, scratch_free)

/* Reading */

static gsize count_cells(const matvar_t *array) {
  return array && array->data && array->rank == 2 ? array->dims[0] * array->dims[1] : 0;
}

static gboolean is_numeric(const matvar_t *array) {
  return count_cells(array) > 0 && array->class_type >= MAT_C_DOUBLE &&
         array->class_type <= MAT_C_UINT64;
}

static double get_number(const matvar_t *array, gsize cell) {
  switch (array->class_type) {
  case MAT_C_DOUBLE:
    return ((const double *)array->data)[cell];
  case MAT_C_SINGLE:
    return ((const float *)array->data)[cell];
  case MAT_C_INT8:
    return ((const gint8 *)array->data)[cell];
  case MAT_C_UINT8:
    return ((const guint8 *)array->data)[cell];
  case MAT_C_INT16:
    return ((const gint16 *)array->data)[cell];
  case MAT_C_UINT16:
    return ((const guint16 *)array->data)[cell];
  case MAT_C_INT32:
    return ((const gint32 *)array->data)[cell];
  case MAT_C_UINT32:
    return ((const guint32 *)array->data)[cell];
  case MAT_C_INT64:
    return ((const gint64 *)array->data)[cell];
  default:
    return ((const guint64 *)array->data)[cell];
  }
}

static const matvar_t *get_field(matvar_t *entries, gsize index, const char *field) {
  return Mat_VarGetStructFieldByName(entries, field, index);
}

static double get_scalar(const matvar_t *array) {
  return is_numeric(array) ? get_number(array, 0) : NAN;
}

/* "" unless the array holds text. */
static char *dup_text(const matvar_t *array) {
  char *text = NULL;
  if (count_cells(array) > 0 && array->class_type == MAT_C_CHAR)
    text = array->data_size == 2 ? g_utf16_to_utf8(array->data, array->nbytes / 2, NULL, NULL, NULL)
                                 : g_utf8_make_valid(array->data, array->nbytes);
  return text ? text : g_strdup("");
}

static gboolean find_named_block(const BasinModel *model, const char *from, const char *to,
                                 BasinWeightBlock *block, GError **error) {
  const int pool = basin_model_find_pool(model, to), sender = basin_model_find_pool(model, from);
  const int projection =
      pool >= 0 && sender >= 0 ? basin_model_find_projection(model, sender, pool) : -1;
  if (pool < 0 || (*from && projection < 0))
    return basin_input_fail(error,
                            _("These weights are for another network: the model has no “%s → %s”."),
                            *from ? from : _("bias"), to);
  *block = *from ? (BasinWeightBlock){pool, projection, basin_model_count_groups(model, pool),
                                      basin_model_count_groups(model, sender)}
                 : (BasinWeightBlock){pool, BASIN_BIAS_BLOCK, model->pools[pool].units, 1};
  return TRUE;
}

/* By name where the file has names, and otherwise by position. */
static gboolean find_block(matvar_t *entries, gsize index, const BasinModel *model,
                           const GArray *blocks, BasinWeightBlock *block, GError **error) {
  g_autofree char *from = dup_text(get_field(entries, index, "from"));
  g_autofree char *to = dup_text(get_field(entries, index, "to"));
  if (*to)
    return find_named_block(model, from, to, block, error);
  const int found = basin_weight_blocks_find(blocks, get_scalar(get_field(entries, index, "pooln")),
                                             get_scalar(get_field(entries, index, "projn")), error);
  if (found >= 0)
    *block = g_array_index(blocks, BasinWeightBlock, found);
  return found >= 0;
}

static gboolean check_matrix(const matvar_t *array, const BasinWeightBlock *block,
                             const BasinModel *model, GError **error) {
  const gboolean numeric = is_numeric(array);
  return basin_weight_block_check_shape(block, model, numeric ? array->dims[0] : 0,
                                        numeric ? array->dims[1] : 0, error);
}

static gboolean read_entry(matvar_t *entries, gsize index, const BasinWeightBlock *block,
                           const BasinModel *model, BasinWeights *weights, GError **error) {
  const matvar_t *array = get_field(entries, index, "weight");
  const matvar_t *mask = get_field(entries, index, "mask");
  if (!check_matrix(array, block, model, error))
    return FALSE;
  const gsize cells = count_cells(array);
  float *values = basin_weight_block_get_values(block, weights);
  for (gsize cell = 0; cell < cells; cell++)
    values[cell] = get_number(array, cell);

  if (count_cells(mask) == 0 || block->projection == BASIN_BIAS_BLOCK)
    return TRUE;
  if (!check_matrix(mask, block, model, error))
    return FALSE;
  guint8 *present =
      basin_projection_weights_ensure_present(&weights->projections[block->projection]);
  for (gsize cell = 0; cell < cells; cell++)
    present[cell] = get_number(mask, cell) != 0;
  return TRUE;
}

static gboolean read_entries(matvar_t *entries, const BasinModel *model, BasinWeights *weights,
                             GError **error) {
  if (!entries || entries->class_type != MAT_C_STRUCT || entries->rank != 2)
    return basin_input_fail(error, _("The MAT file holds no weights: it has no struct “%s”."),
                            WEIGHTS);
  g_autoptr(GArray) blocks = basin_weight_blocks_new(model, NULL);
  g_autofree gboolean *seen = g_new0(gboolean, blocks->len + 1);
  for (gsize index = 0; index < count_cells(entries); index++) {
    BasinWeightBlock block = {0};
    if (!find_block(entries, index, model, blocks, &block, error) ||
        !read_entry(entries, index, &block, model, weights, error))
      return FALSE;
    for (guint i = 0; i < blocks->len; i++)
      seen[i] |= g_array_index(blocks, BasinWeightBlock, i).pool == block.pool &&
                 g_array_index(blocks, BasinWeightBlock, i).projection == block.projection;
  }
  const gboolean has_masks = count_cells(entries) > 0 && get_field(entries, 0, "mask");
  return basin_weight_blocks_check_complete(blocks, model, seen, error) &&
         basin_weights_finish(weights, model, !has_masks, error);
}

static gboolean read_ablated(matvar_t *entries, const BasinModel *model, BasinWeights *weights,
                             GError **error) {
  for (gsize i = 0; i < count_cells(entries) && entries->class_type == MAT_C_STRUCT; i++) {
    g_autofree char *name = dup_text(get_field(entries, i, "pool"));
    const matvar_t *units = get_field(entries, i, "units");
    const int pool = basin_model_find_pool(model, name);
    if (pool < 0 || !is_numeric(units) || count_cells(units) != model->pools[pool].units)
      return basin_input_fail(error, _("The ablated units of “%s” do not fit the model."), name);
    guint8 *ablated = basin_pool_weights_ensure_ablated(&weights->pools[pool]);
    for (gsize unit = 0; unit < count_cells(units); unit++)
      ablated[unit] = get_number(units, unit) != 0;
  }
  return TRUE;
}

BasinWeights *basin_mat_read(const BasinSource *source, const BasinModel *model, GError **error) {
  g_autoptr(GBytes) plain = basin_mat_unpack(source->bytes, variables, error);
  g_autoptr(Scratch) scratch = plain ? scratch_new(plain, error) : NULL;
  if (scratch) {
    g_clear_pointer(&plain, g_bytes_unref);
    g_autoptr(mat_t) mat = Mat_Open(g_file_peek_path(scratch), MAT_ACC_RDONLY);
    g_autoptr(matvar_t) entries = mat ? Mat_VarRead(mat, WEIGHTS) : NULL;
    g_autoptr(matvar_t) ablated = mat ? Mat_VarRead(mat, ABLATED) : NULL;
    g_autoptr(BasinWeights) weights = basin_weights_new_zero(model);
    if (read_entries(entries, model, weights, error) &&
        read_ablated(ablated, model, weights, error))
      return g_steal_pointer(&weights);
  }
  basin_source_locate(source, 0, error);
  return NULL;
}

/* Writing */

static matvar_t *new_scalar(double number) {
  return Mat_VarCreate(NULL, MAT_C_DOUBLE, MAT_T_DOUBLE, 2, (size_t[]){1, 1}, &number, 0);
}

static matvar_t *new_text(const char *text) {
  glong length = 0;
  g_autofree gunichar2 *wide = g_utf8_to_utf16(text, -1, NULL, &length, NULL);
  return Mat_VarCreate(NULL, MAT_C_CHAR, MAT_T_UTF16, 2, (size_t[]){length > 0, length}, wide, 0);
}

static matvar_t *new_mask(guint8 *mask, gsize rows, gsize columns) {
  return Mat_VarCreate(NULL, MAT_C_UINT8, MAT_T_UINT8, 2,
                       (size_t[]){mask ? rows : 0, mask ? columns : 0}, mask,
                       MAT_F_LOGICAL | MAT_F_DONT_COPY_DATA);
}

static matvar_t *new_entries(const BasinModel *model, const BasinWeights *weights) {
  static const char *const fields[] = {"weight", "pooln", "projn", "from", "to", "mask", NULL};
  g_autoptr(GArray) blocks = basin_weight_blocks_new(model, weights);
  matvar_t *entries = Mat_VarCreateStruct2(WEIGHTS, 2, (size_t[]){1, blocks->len}, fields);
  for (guint i = 0; i < blocks->len; i++) {
    const BasinWeightBlock *block = &g_array_index(blocks, BasinWeightBlock, i);
    const int projection = block->projection;
    const gboolean is_bias = projection == BASIN_BIAS_BLOCK;
    matvar_t *values[] = {
        Mat_VarCreate(NULL, MAT_C_SINGLE, MAT_T_SINGLE, 2,
                      (size_t[]){block->receivers, block->senders},
                      basin_weight_block_get_values(block, weights), MAT_F_DONT_COPY_DATA),
        new_scalar(block->pooln),
        new_scalar(block->projn),
        new_text(is_bias ? "" : model->pools[model->projections[projection].from].name),
        new_text(model->pools[block->pool].name),
        new_mask(is_bias ? NULL : weights->projections[projection].present, block->receivers,
                 block->senders),
    };
    for (guint field = 0; fields[field]; field++)
      Mat_VarSetStructFieldByIndex(entries, field, i, values[field]);
  }
  return entries;
}

/* NULL if no unit is ablated. */
static matvar_t *new_ablated(const BasinModel *model, const BasinWeights *weights) {
  static const char *const fields[] = {"pool", "units", NULL};
  gsize count = 0;
  for (guint pool = 0; pool < model->n_pools; pool++)
    count += weights->pools[pool].ablated != NULL;
  matvar_t *entries = count ? Mat_VarCreateStruct2(ABLATED, 2, (size_t[]){1, count}, fields) : NULL;
  for (guint pool = 0, i = 0; pool < model->n_pools; pool++) {
    const BasinPoolWeights *own = &weights->pools[pool];
    if (!own->ablated)
      continue;
    Mat_VarSetStructFieldByIndex(entries, 0, i, new_text(model->pools[pool].name));
    Mat_VarSetStructFieldByIndex(entries, 1, i++, new_mask(own->ablated, own->units, 1));
  }
  return entries;
}

GBytes *basin_mat_write(const BasinModel *model, const BasinWeights *weights, GError **error) {
  g_autoptr(Scratch) scratch = scratch_new(NULL, error);
  if (!scratch)
    return NULL;
  g_autoptr(BasinWeights) plain = basin_weights_dup_unmirrored(weights);
  g_autoptr(matvar_t) entries = new_entries(model, plain);
  g_autoptr(matvar_t) ablated = new_ablated(model, weights);
  /* The usual header holds the time. */
  mat_t *mat =
      Mat_CreateVer(g_file_peek_path(scratch), "MATLAB 5.0 MAT-file, from Basin", MAT_FT_MAT5);
  if (mat) {
    Mat_VarWrite(mat, entries, MAT_COMPRESSION_NONE);
    if (ablated)
      Mat_VarWrite(mat, ablated, MAT_COMPRESSION_NONE);
    Mat_Close(mat);
  }

  /* matio does not notice a full disk, so only reading the file back shows that it is whole. */
  g_autoptr(BasinSource) written = basin_source_load(scratch, NULL, error);
  g_autoptr(GError) cause = NULL;
  g_autoptr(BasinWeights) read = written ? basin_mat_read(written, model, &cause) : NULL;
  if (read && basin_weights_equal(read, weights))
    return g_bytes_ref(written->bytes);
  if (written)
    basin_input_fail(error,
                     _("The weights did not read back from a temporary file. The disk "
                       "may be full. %s"),
                     cause ? cause->message : "");
  return NULL;
}
