#include "formats/basin-project.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "formats/io/basin-file-type.h"
#include "formats/io/basin-save.h"
#include "formats/model/basin-model-file.h"
#include "formats/patterns/basin-pat.h"
#include "formats/patterns/basin-tags.h"
#include "network/basin-kind.h"

/* What follows the stem in the names of a saved model's files. */
#define PATTERNS ".pat"
#define TAGS "-tags.csv"
#define TEST_PATTERNS "-test.pat"
#define TEST_TAGS "-test-tags.csv"
#define WEIGHTS ".mat"

BasinProject *basin_project_new(const BasinModel *model, const BasinPatternSet *patterns) {
  BasinProject *project = g_new0(BasinProject, 1);
  project->model = basin_model_ref(model);
  project->patterns = patterns ? basin_pattern_set_ref(patterns) : basin_pattern_set_new();
  project->notes = g_ptr_array_new_with_free_func(g_free);
  return project;
}

void basin_project_free(BasinProject *project) {
  basin_model_unref(project->model);
  g_clear_pointer(&project->patterns, basin_pattern_set_unref);
  g_clear_pointer(&project->test_patterns, basin_pattern_set_unref);
  g_clear_pointer(&project->weights, basin_weights_unref);
  g_bytes_unref(project->text);
  g_ptr_array_unref(project->notes);
  g_free(project);
}

static BasinSource *load_named(const BasinProject *project, GFile *model, const char *path,
                               GError **error) {
  g_autoptr(GFile) file = basin_file_dup_neighbour(model, path);
  return basin_source_load(file, project->notes, error);
}

/* Reads `replacement`, or else `path`; either may be NULL, and so may `tags`. */
static gboolean load_patterns(BasinProject *project, GFile *file, GFile *replacement,
                              const char *path, const char *tags, gboolean own_tags,
                              BasinPatternSet **patterns, GError **error) {
  if (!replacement && !path)
    return TRUE;
  g_autoptr(GFile) named = path ? basin_file_dup_neighbour(file, path) : NULL;
  g_autoptr(BasinPatternSet) loaded =
      basin_patterns_load(replacement ? replacement : named, project->model, project->notes, error);
  if (!loaded)
    return FALSE;
  const gboolean own = own_tags && (!replacement || (named && g_file_equal(named, replacement)));
  g_autoptr(BasinSource) source = tags ? load_named(project, file, tags, error) : NULL;
  if (tags && (!source || !basin_tags_read(source, own, loaded, error)))
    return FALSE;
  g_clear_pointer(patterns, basin_pattern_set_unref);
  *patterns = g_steal_pointer(&loaded);
  return TRUE;
}

/* Some kinds of model describe their own patterns, and start out knowing them. */
static void add_implied_parts(BasinProject *project, const BasinOverrides *overrides) {
  const BasinKind *kind = project->model->kind;
  g_autoptr(BasinPatternSet) made =
      kind->make_patterns ? kind->make_patterns(project->model) : NULL;
  if (made && !project->weights && !overrides->no_weights)
    project->weights = basin_weights_new_random(project->model, 1);
  if (made && basin_pattern_set_count(project->patterns) == 0) {
    basin_pattern_set_unref(project->patterns);
    project->patterns = g_steal_pointer(&made);
  }
}

static BasinProject *read_model(GFile *file, const BasinSource *source,
                                const BasinOverrides *overrides, GError **error) {
  g_auto(BasinModelFiles) files = {NULL};
  g_autoptr(BasinModel) model = basin_model_read(source, &files, error);
  if (!model)
    return NULL;
  g_autoptr(BasinProject) project = basin_project_new(model, NULL);
  project->text = g_bytes_ref(source->bytes);
  if (!load_patterns(project, file, overrides->patterns, files.patterns, files.tags, TRUE,
                     &project->patterns, error) ||
      !load_patterns(project, file, NULL, files.test_patterns,
                     files.test_tags ? files.test_tags : files.tags, files.test_tags != NULL,
                     &project->test_patterns, error))
    return NULL;
  if (files.weights && !overrides->no_weights) {
    g_autoptr(BasinSource) weights = load_named(project, file, files.weights, error);
    project->weights = weights ? basin_weights_read(weights, model, error) : NULL;
    if (!project->weights)
      return NULL;
  }
  add_implied_parts(project, overrides);
  return g_steal_pointer(&project);
}

static BasinProject *propose(const BasinSource *source, const BasinOverrides *overrides,
                             GError **error) {
  g_autoptr(BasinModel) model = basin_patterns_propose_model(source, error);
  if (!model)
    return NULL;
  g_autoptr(BasinProject) project = basin_project_new(model, NULL);
  g_autoptr(BasinSource) noted = basin_source_new(source->name, source->bytes, project->notes);
  basin_source_note(noted, 0, _("The file holds only patterns, so Basin proposes a network."));
  basin_pattern_set_unref(project->patterns);
  project->patterns = overrides->patterns
                          ? basin_patterns_load(overrides->patterns, model, project->notes, error)
                          : basin_patterns_read(noted, model, error);
  return project->patterns ? g_steal_pointer(&project) : NULL;
}

BasinProject *basin_project_read(GFile *file, const BasinSource *source,
                                 const BasinOverrides *overrides, GError **error) {
  static const BasinOverrides none = {NULL};
  const gboolean is_model = basin_source_identify(source) == BASIN_FILE_MODEL;
  overrides = overrides ? overrides : &none;
  return is_model ? read_model(file, source, overrides, error) : propose(source, overrides, error);
}

/* Takes `bytes`, which may be NULL, and gives the name under which they are kept. */
static char *add_part(GHashTable *parts, const char *stem, const char *suffix, GBytes *bytes) {
  if (!bytes)
    return NULL;
  char *name = g_strconcat(stem, suffix, NULL);
  g_hash_table_insert(parts, g_strdup(name), bytes);
  return name;
}

GHashTable *basin_project_write(const BasinProject *project, const char *stem,
                                const char *weights) {
  GHashTable *parts = basin_file_table_new();
  const BasinModel *model = project->model;
  const BasinPatternSet *test = project->test_patterns;
  g_auto(BasinModelFiles) files = {.weights = g_strdup(weights)};
  if (basin_pattern_set_count(project->patterns) > 0) {
    files.patterns = add_part(parts, stem, PATTERNS, basin_pat_write(model, project->patterns));
    files.tags = add_part(parts, stem, TAGS, basin_tags_write(project->patterns));
  }
  if (test && basin_pattern_set_count(test) > 0) {
    files.test_patterns = add_part(parts, stem, TEST_PATTERNS, basin_pat_write(model, test));
    files.test_tags = add_part(parts, stem, TEST_TAGS, basin_tags_write(test));
  }
  g_free(add_part(parts, stem, ".basin", basin_model_write(model, &files, project->text)));
  return parts;
}

/* None, unless the file is a model. */
static BasinModelFiles read_named_files(GFile *file) {
  g_autoptr(BasinSource) source = basin_source_load(file, NULL, NULL);
  BasinModelFiles files = {NULL};
  g_autoptr(BasinModel) model G_GNUC_UNUSED =
      source ? basin_model_read(source, &files, NULL) : NULL;
  return files;
}

GPtrArray *basin_project_list_files(GFile *file) {
  g_auto(BasinModelFiles) own = read_named_files(file);
  const char *const paths[] = {own.patterns, own.tags, own.test_patterns, own.test_tags,
                               own.weights};
  GPtrArray *files = g_ptr_array_new_with_free_func(g_object_unref);
  g_ptr_array_add(files, g_object_ref(file));
  for (guint i = 0; i < G_N_ELEMENTS(paths); i++)
    if (paths[i])
      g_ptr_array_add(files, basin_file_dup_neighbour(file, paths[i]));
  return files;
}

/* Whether saving under this stem would replace a file that is no part of the model in `file`. */
static gboolean is_taken(GFile *file, const char *stem) {
  g_auto(BasinModelFiles) own = read_named_files(file);
  const char *const parts[][2] = {{PATTERNS, own.patterns},
                                  {TAGS, own.tags},
                                  {TEST_PATTERNS, own.test_patterns},
                                  {TEST_TAGS, own.test_tags},
                                  {WEIGHTS, own.weights}};
  for (guint i = 0; i < G_N_ELEMENTS(parts); i++) {
    g_autofree char *name = g_strconcat(stem, parts[i][0], NULL);
    g_autoptr(GFile) part = basin_file_dup_neighbour(file, name);
    if (g_strcmp0(name, parts[i][1]) != 0 && g_file_query_exists(part, NULL))
      return TRUE;
  }
  return FALSE;
}

static char *choose_stem(GFile *file) {
  g_autofree char *base = g_file_get_basename(file);
  if (basin_file_has_extension(file, ".basin"))
    *strrchr(base, '.') = '\0';
  char *stem = g_strdup(base);
  for (guint number = 2; is_taken(file, stem); number++) {
    g_free(stem);
    stem = g_strdup_printf("%s-%u", base, number);
  }
  return stem;
}

gboolean basin_project_save(GFile *file, const BasinProject *project, GError **error) {
  if (!basin_file_check_writable(file, error))
    return FALSE;
  g_autofree char *stem = choose_stem(file);
  g_autofree char *weights = project->weights ? g_strconcat(stem, WEIGHTS, NULL) : NULL;
  g_autofree char *model = g_strconcat(stem, ".basin", NULL);
  g_autoptr(GHashTable) parts = basin_project_write(project, stem, weights);
  if (weights) {
    g_autoptr(GFile) target = basin_file_dup_neighbour(file, weights);
    if (!basin_weights_save(target, project->model, project->weights, error))
      return FALSE;
  }

  /* The model comes last, so that it never names a file that is not there. */
  GHashTableIter iter;
  gpointer name, bytes;
  for (g_hash_table_iter_init(&iter, parts); g_hash_table_iter_next(&iter, &name, &bytes);) {
    g_autoptr(GFile) target = basin_file_dup_neighbour(file, name);
    if (strcmp(name, model) != 0 && !basin_file_save(target, bytes, error))
      return FALSE;
  }
  return basin_file_save(file, g_hash_table_lookup(parts, model), error);
}
