#include "formats/workspace/basin-workspace.h"

#include "formats/io/basin-csv.h"
#include "formats/io/basin-save.h"
#include "formats/io/basin-zip.h"
#include "formats/model/basin-model-file.h"
#include "formats/weights/basin-mat.h"
#include "formats/workspace/basin-workspace-layout.h"
#include "numeric/basin-instruction-set.h"

typedef struct {
  const BasinModel *model;
  GHashTable *members;
  GKeyFile *index;
} Writer;

static gboolean add_weights(Writer *writer, guint number, const char *name,
                            const BasinWeights *weights, GError **error) {
  if (!weights)
    return TRUE;
  GBytes *bytes = basin_mat_write(writer->model, weights, error);
  if (bytes)
    g_hash_table_insert(writer->members, g_strdup_printf(WORKSPACE_SET_MEMBER, number, name),
                        bytes);
  return bytes != NULL;
}

static void add_curve(Writer *writer, guint number, const char *name, const GArray *curve) {
  if (curve->len == 0)
    return;
  g_autoptr(BasinTable) table =
      basin_table_new((const char *[]){"epoch", "squared_error", "cross_entropy", NULL});
  for (guint i = 0; i < curve->len; i++) {
    const BasinErrorPoint *point = &g_array_index(curve, BasinErrorPoint, i);
    basin_table_add_number(table, point->epoch);
    basin_table_add_number(table, point->errors.squared);
    basin_table_add_number(table, point->errors.cross_entropy);
  }
  g_hash_table_insert(writer->members, g_strdup_printf(WORKSPACE_SET_MEMBER, number, name),
                      basin_csv_write(table));
}

static void put_progress(GKeyFile *index, const char *group, const BasinProgress *progress) {
  g_key_file_set_uint64(index, group, "seed", progress->seed);
  g_key_file_set_uint64(index, group, "epoch", progress->epoch);
  g_key_file_set_uint64(index, group, "position", progress->position);
  g_key_file_set_uint64(index, group, "learned", progress->learned);
  g_key_file_set_double(index, group, "running-squared-error", progress->running.squared);
  g_key_file_set_double(index, group, "running-cross-entropy", progress->running.cross_entropy);
  g_key_file_set_double(index, group, "last-squared-error", progress->last.squared);
  g_key_file_set_double(index, group, "last-cross-entropy", progress->last.cross_entropy);
}

static gboolean add_set(Writer *writer, guint number, const BasinWeightSet *set, GError **error) {
  g_autofree char *group = g_strdup_printf(WORKSPACE_SET_GROUP, number);
  g_key_file_set_string(writer->index, group, "name", set->name);
  g_key_file_set_boolean(writer->index, group, "trained", set->trained);
  if (set->origin)
    g_key_file_set_string(writer->index, group, "origin", set->origin);
  put_progress(writer->index, group, &set->progress);
  add_curve(writer, number, "curve.csv", set->curve);
  add_curve(writer, number, "test-curve.csv", set->test_curve);

  g_autofree int *epochs = g_new(int, set->checkpoints->len + 1);
  for (guint i = 0; i < set->checkpoints->len; i++) {
    const BasinCheckpoint *checkpoint = &g_array_index(set->checkpoints, BasinCheckpoint, i);
    g_autofree char *name = g_strdup_printf(WORKSPACE_CHECKPOINT, checkpoint->epoch);
    epochs[i] = checkpoint->epoch;
    if (!add_weights(writer, number, name, checkpoint->weights, error))
      return FALSE;
  }
  g_key_file_set_integer_list(writer->index, group, "checkpoints", epochs, set->checkpoints->len);
  return add_weights(writer, number, "weights.mat", set->weights, error) &&
         add_weights(writer, number, "change.mat", set->progress.change, error) &&
         add_weights(writer, number, "rates.mat", set->progress.rates, error);
}

static void put_lesion(GKeyFile *index, guint number, const BasinLesion *lesion) {
  g_autofree char *group = g_strdup_printf(WORKSPACE_LESION_GROUP, number);
  g_autofree char *text = basin_lesion_dup_text(lesion);
  g_key_file_set_string(index, group, "lesion", text);
  g_key_file_set_uint64(index, group, "seed", lesion->seed);
  g_key_file_set_boolean(index, group, "enabled", lesion->enabled);
}

static GKeyFile *new_index(const BasinDocument *document) {
  GKeyFile *index = g_key_file_new();
  g_key_file_set_integer(index, WORKSPACE_GROUP, "format", BASIN_FORMAT);
  g_key_file_set_string(index, WORKSPACE_GROUP, "kernels",
                        basin_instruction_set_get_name(basin_instruction_set_get()));
  g_key_file_set_uint64(index, WORKSPACE_GROUP, "seed", document->seed);
  g_key_file_set_uint64(index, WORKSPACE_GROUP, "current-weights", document->current + 1);
  g_key_file_set_uint64(index, WORKSPACE_GROUP, "lesion-network", document->damage->network);
  g_key_file_set_uint64(index, WORKSPACE_GROUP, "lesion-repeat", document->damage->repeat);
  for (guint i = 0; i < document->damage->lesions->len; i++)
    put_lesion(index, i + 1, document->damage->lesions->pdata[i]);
  return index;
}

GBytes *basin_workspace_write(const BasinDocument *document, GError **error) {
  g_autoptr(BasinProject) project = basin_document_dup_project(document);
  g_autofree char *current =
      project->weights ? g_strdup_printf(WORKSPACE_SET_MEMBER, document->current + 1, "weights.mat")
                       : NULL;
  g_autoptr(GHashTable) members = basin_project_write(project, WORKSPACE_STEM, current);
  g_autoptr(GKeyFile) index = new_index(document);
  Writer writer = {document->model, members, index};
  for (guint i = 0; i < document->weight_sets->len; i++)
    if (!add_set(&writer, i + 1, document->weight_sets->pdata[i], error))
      return NULL;

  GHashTableIter iter;
  gpointer name, bytes;
  for (g_hash_table_iter_init(&iter, document->extras);
       g_hash_table_iter_next(&iter, &name, &bytes);)
    g_hash_table_insert(members, g_strconcat(WORKSPACE_EXTRAS, name, NULL), g_bytes_ref(bytes));
  gsize length;
  char *text = g_key_file_to_data(index, &length, NULL);
  g_hash_table_insert(members, g_strdup(WORKSPACE_INDEX), g_bytes_new_take(text, length));
  return basin_zip_write(members, error);
}

gboolean basin_workspace_save(GFile *file, const BasinDocument *document, GError **error) {
  g_autoptr(GError) cause = NULL;
  g_autoptr(GBytes) bytes = basin_workspace_write(document, &cause);
  g_autofree char *name = g_file_get_parse_name(file);
  g_autoptr(BasinSource) written = bytes ? basin_source_new(name, bytes, NULL) : NULL;
  /* A file that opens is never replaced by one that would not. */
  g_autoptr(BasinDocument) reopened G_GNUC_UNUSED =
      written ? basin_workspace_read(written, &cause) : NULL;
  return cause ? basin_file_fail_save(file, cause->message, error)
               : basin_file_save(file, bytes, error);
}
