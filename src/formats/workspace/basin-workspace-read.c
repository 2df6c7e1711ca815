#include "formats/workspace/basin-workspace.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "formats/io/basin-file-type.h"
#include "formats/io/basin-sheet.h"
#include "formats/io/basin-text.h"
#include "formats/io/basin-zip.h"
#include "formats/model/basin-model-file.h"
#include "formats/patterns/basin-pat.h"
#include "formats/patterns/basin-tags.h"
#include "formats/weights/basin-mat.h"
#include "formats/workspace/basin-workspace-layout.h"

/* After the first error, every function here does nothing. */
typedef struct {
  const BasinSource *source;
  GHashTable *members;
  GKeyFile *index;
  const BasinModel *model;
  GError *error;
} Reader;

static BasinSource *dup_member(Reader *reader, const char *path, gboolean required) {
  GBytes *bytes = path && !reader->error ? g_hash_table_lookup(reader->members, path) : NULL;
  if (!bytes && path && required && !reader->error)
    basin_source_fail(reader->source, 0, &reader->error, _("The workspace does not hold “%s”."),
                      path);
  g_autofree char *name = g_strconcat(reader->source->name, "/", path, NULL);
  return bytes ? basin_source_new(name, bytes, reader->source->notes) : NULL;
}

static void fail_key(Reader *reader, const char *group, const char *key) {
  if (!reader->error)
    basin_source_fail(reader->source, 0, &reader->error,
                      _("In %s, “%s” of [%s] is missing or wrong."), WORKSPACE_INDEX, key, group);
}

static char *dup_string(Reader *reader, const char *group, const char *key) {
  char *text = g_key_file_get_string(reader->index, group, key, NULL);
  if (!text)
    fail_key(reader, group, key);
  return text ? text : g_strdup("");
}

static guint64 get_count(Reader *reader, const char *group, const char *key, guint64 max) {
  g_autofree char *text = dup_string(reader, group, key);
  guint64 count = 0;
  if (!g_ascii_string_to_unsigned(text, 10, 0, max, &count, NULL))
    fail_key(reader, group, key);
  return count;
}

static double get_double(Reader *reader, const char *group, const char *key) {
  g_autoptr(GError) error = NULL;
  const double number = g_key_file_get_double(reader->index, group, key, &error);
  if (error)
    fail_key(reader, group, key);
  return number;
}

static gboolean get_flag(Reader *reader, const char *group, const char *key) {
  g_autoptr(GError) error = NULL;
  const gboolean flag = g_key_file_get_boolean(reader->index, group, key, &error);
  if (error)
    fail_key(reader, group, key);
  return flag;
}

static void read_index(Reader *reader) {
  g_autoptr(BasinSource) source = dup_member(reader, WORKSPACE_INDEX, TRUE);
  BasinLines text;
  if (!source || !basin_lines_init(&text, source, &reader->error))
    return;
  if (!g_key_file_load_from_data(reader->index, text.rest.start, text.rest.end - text.rest.start,
                                 G_KEY_FILE_NONE, &reader->error)) {
    basin_source_locate(source, 0, &reader->error);
    return;
  }
  g_autofree char *format = dup_string(reader, WORKSPACE_GROUP, "format");
  if (!reader->error && !basin_format_check(format, &reader->error))
    basin_source_locate(reader->source, 0, &reader->error);
}

static BasinPatternSet *read_patterns(Reader *reader, const char *path, const char *tags_path) {
  g_autoptr(BasinSource) source = dup_member(reader, path, TRUE);
  BasinPatternSet *patterns =
      source ? basin_pat_read(source, reader->model, TRUE, &reader->error) : NULL;
  g_autoptr(BasinSource) tags = patterns ? dup_member(reader, tags_path, TRUE) : NULL;
  if (tags)
    basin_tags_read(tags, TRUE, patterns, &reader->error);
  return patterns;
}

static BasinProject *read_project(Reader *reader) {
  g_autoptr(BasinSource) source = dup_member(reader, WORKSPACE_STEM ".basin", TRUE);
  g_auto(BasinModelFiles) files = {NULL};
  g_autoptr(BasinModel) model = source ? basin_model_read(source, &files, &reader->error) : NULL;
  if (!model)
    return NULL;
  reader->model = model;
  g_autoptr(BasinPatternSet) patterns = read_patterns(reader, files.patterns, files.tags);
  BasinProject *project = basin_project_new(model, patterns);
  project->text = g_bytes_ref(source->bytes);
  project->test_patterns = read_patterns(reader, files.test_patterns, files.test_tags);
  return project;
}

static BasinWeights *read_weights(Reader *reader, guint number, const char *name,
                                  gboolean required) {
  g_autofree char *path = g_strdup_printf(WORKSPACE_SET_MEMBER, number, name);
  g_autoptr(BasinSource) source = dup_member(reader, path, required);
  /* Each is read once, so that memory stays in step with the unpacked size. */
  g_hash_table_remove(reader->members, path);
  return source ? basin_mat_read(source, reader->model, &reader->error) : NULL;
}

static void read_curve(Reader *reader, guint number, const char *name, GArray *curve) {
  g_autofree char *path = g_strdup_printf(WORKSPACE_SET_MEMBER, number, name);
  g_autoptr(BasinSource) source = dup_member(reader, path, FALSE);
  g_autoptr(BasinSheet) sheet = source ? basin_sheet_read(source, NULL, &reader->error) : NULL;
  for (guint row = 0; sheet && row < basin_sheet_count_rows(sheet); row++) {
    double cells[3] = {-1};
    for (guint i = 0; i < MIN(G_N_ELEMENTS(cells), basin_sheet_count_columns(sheet)); i++)
      if (!basin_sheet_get_number(sheet, row, i, &cells[i], &reader->error))
        return;
    if (!(cells[0] >= 0 && cells[0] <= G_MAXINT)) {
      basin_source_fail(source, basin_sheet_get_line(sheet, row), &reader->error,
                        _("This is not an epoch."));
      return;
    }
    g_array_append_vals(curve, &(BasinErrorPoint){cells[0], {cells[1], cells[2]}}, 1);
  }
}

static void read_progress(Reader *reader, guint number, const char *group,
                          BasinProgress *progress) {
  progress->seed = get_count(reader, group, "seed", G_MAXUINT64);
  progress->epoch = get_count(reader, group, "epoch", G_MAXINT);
  progress->position = get_count(reader, group, "position", G_MAXINT);
  progress->learned = get_count(reader, group, "learned", progress->position);
  progress->running.squared = get_double(reader, group, "running-squared-error");
  progress->running.cross_entropy = get_double(reader, group, "running-cross-entropy");
  progress->last.squared = get_double(reader, group, "last-squared-error");
  progress->last.cross_entropy = get_double(reader, group, "last-cross-entropy");
  progress->change = read_weights(reader, number, "change.mat", FALSE);
  progress->rates = read_weights(reader, number, "rates.mat", FALSE);
}

static void read_checkpoints(Reader *reader, guint number, const char *group, BasinWeightSet *set) {
  gsize count = 0;
  g_autofree int *epochs =
      g_key_file_get_integer_list(reader->index, group, "checkpoints", &count, NULL);
  for (gsize i = 0; i < count && !reader->error; i++) {
    g_autofree char *name = g_strdup_printf(WORKSPACE_CHECKPOINT, epochs[i]);
    const BasinCheckpoint checkpoint = {epochs[i], read_weights(reader, number, name, TRUE)};
    if (checkpoint.weights)
      g_array_append_val(set->checkpoints, checkpoint);
  }
}

/* NULL after the last. */
static BasinWeightSet *read_set(Reader *reader, guint number) {
  g_autofree char *group = g_strdup_printf(WORKSPACE_SET_GROUP, number);
  if (number > 1 && !g_key_file_has_group(reader->index, group))
    return NULL;
  g_autofree char *name = dup_string(reader, group, "name");
  g_autoptr(BasinWeights) weights = read_weights(reader, number, "weights.mat", TRUE);
  if (!weights)
    return NULL;
  BasinWeightSet *set = basin_weight_set_new(name, weights, 0);
  set->trained = get_flag(reader, group, "trained");
  set->origin = g_key_file_get_string(reader->index, group, "origin", NULL);
  read_progress(reader, number, group, &set->progress);
  read_curve(reader, number, "curve.csv", set->curve);
  read_curve(reader, number, "test-curve.csv", set->test_curve);
  read_checkpoints(reader, number, group, set);
  return set;
}

static void read_damage(Reader *reader, BasinDamage *damage) {
  damage->network = get_count(reader, WORKSPACE_GROUP, "lesion-network", G_MAXUINT);
  damage->repeat = get_count(reader, WORKSPACE_GROUP, "lesion-repeat", G_MAXUINT);
  for (guint number = 1; !reader->error; number++) {
    g_autofree char *group = g_strdup_printf(WORKSPACE_LESION_GROUP, number);
    if (!g_key_file_has_group(reader->index, group))
      return;
    g_autofree char *text = dup_string(reader, group, "lesion");
    const guint64 seed = get_count(reader, group, "seed", G_MAXUINT64);
    /* An edit may have removed its place, which must not lock the user out of the rest. */
    g_autoptr(GError) stale = NULL;
    BasinLesion *lesion = basin_lesion_parse(reader->model, text, seed, TRUE, &stale);
    if (!lesion) {
      basin_source_note(reader->source, 0, _("The lesion “%s” is left out. %s"), text,
                        stale->message);
      continue;
    }
    lesion->enabled = get_flag(reader, group, "enabled");
    g_ptr_array_add(damage->lesions, lesion);
  }
}

static BasinDocument *read_document(Reader *reader) {
  read_index(reader);
  g_autoptr(BasinProject) project = read_project(reader);
  BasinWeightSet *set = reader->error ? NULL : read_set(reader, 1);
  if (!set)
    return NULL;
  project->weights = basin_weights_ref(set->weights);
  BasinDocument *document = basin_document_new(project);
  g_ptr_array_set_size(document->weight_sets, 0);
  for (guint number = 2; set; set = read_set(reader, number++))
    g_ptr_array_add(document->weight_sets, set);

  document->seed = get_count(reader, WORKSPACE_GROUP, "seed", G_MAXUINT64);
  const guint current =
      get_count(reader, WORKSPACE_GROUP, "current-weights", document->weight_sets->len);
  document->current = MAX(current, 1) - 1;
  read_damage(reader, document->damage);

  GHashTableIter iter;
  gpointer path, bytes;
  for (g_hash_table_iter_init(&iter, reader->members);
       g_hash_table_iter_next(&iter, &path, &bytes);)
    if (g_str_has_prefix(path, WORKSPACE_EXTRAS))
      basin_document_put_extra(document, (char *)path + strlen(WORKSPACE_EXTRAS), bytes);
  return document;
}

BasinDocument *basin_workspace_read(const BasinSource *source, GError **error) {
  g_autoptr(GHashTable) members = basin_zip_read(source, error);
  if (!members)
    return NULL;
  g_autoptr(GKeyFile) index = g_key_file_new();
  Reader reader = {source, members, index};
  g_autoptr(BasinDocument) document = read_document(&reader);
  if (!reader.error)
    return g_steal_pointer(&document);
  g_propagate_error(error, reader.error);
  return NULL;
}

/* The new patterns take the tags of the old ones of the same name. */
static gboolean replace_patterns(BasinDocument *document, GFile *file, GPtrArray *notes,
                                 GError **error) {
  g_autoptr(BasinPatternSet) patterns = basin_patterns_load(file, document->model, notes, error);
  if (!patterns)
    return FALSE;
  g_autoptr(GBytes) bytes = basin_tags_write(document->patterns);
  g_autoptr(BasinSource) tags = bytes ? basin_source_new(_("Tags"), bytes, notes) : NULL;
  if (tags && !basin_tags_read(tags, FALSE, patterns, error))
    return FALSE;
  basin_document_set_patterns(document, patterns);
  return TRUE;
}

BasinDocument *basin_workspace_open(GFile *file, const BasinOverrides *overrides, GPtrArray *notes,
                                    GError **error) {
  g_autoptr(BasinSource) source = basin_source_load(file, notes, error);
  if (!source)
    return NULL;
  if (basin_source_identify(source) == BASIN_FILE_WORKSPACE) {
    g_autoptr(BasinDocument) document = basin_workspace_read(source, error);
    if (document && overrides && overrides->patterns &&
        !replace_patterns(document, overrides->patterns, notes, error))
      return NULL;
    return g_steal_pointer(&document);
  }
  g_autoptr(BasinProject) project = basin_project_read(file, source, overrides, error);
  for (guint i = 0; project && notes && i < project->notes->len; i++)
    g_ptr_array_add(notes, g_strdup(project->notes->pdata[i]));
  return project ? basin_document_new(project) : NULL;
}
