#include "formats/basin-document.h"

#include <glib/gi18n-lib.h>

static BasinDocument *new_document(const BasinModel *model, const BasinPatternSet *patterns,
                                   const BasinPatternSet *test_patterns) {
  BasinDocument *document = g_atomic_rc_box_new0(BasinDocument);
  document->model = basin_model_ref(model);
  document->patterns = basin_pattern_set_ref(patterns);
  basin_document_set_test_patterns(document, test_patterns);
  document->weight_sets = g_ptr_array_new_with_free_func((GDestroyNotify)basin_weight_set_unref);
  document->extras = basin_file_table_new();
  return document;
}

BasinDocument *basin_document_new(const BasinProject *project) {
  BasinDocument *document = new_document(project->model, project->patterns, project->test_patterns);
  document->damage = basin_damage_new();
  document->seed = 1;
  document->model_text = project->text ? g_bytes_ref(project->text) : NULL;

  g_autoptr(BasinWeights) weights = project->weights
                                        ? basin_weights_ref(project->weights)
                                        : basin_weights_new_random(project->model, document->seed);
  g_autoptr(BasinWeightSet) set = basin_weight_set_new(_("Intact"), weights, document->seed);
  set->trained = project->weights != NULL;
  basin_document_put_weight_set(document, set);
  return document;
}

BasinProject *basin_document_dup_project(const BasinDocument *document) {
  const BasinWeightSet *set = basin_document_get_weight_set(document);
  BasinProject *project = basin_project_new(document->model, document->patterns);
  if (document->test_patterns)
    project->test_patterns = basin_pattern_set_ref(document->test_patterns);
  project->weights = set->trained ? basin_weights_ref(set->weights) : NULL;
  project->text = document->model_text ? g_bytes_ref(document->model_text) : NULL;
  return project;
}

BasinDocument *basin_document_copy(const BasinDocument *document) {
  BasinDocument *copy = new_document(document->model, document->patterns, document->test_patterns);
  for (guint i = 0; i < document->weight_sets->len; i++)
    g_ptr_array_add(copy->weight_sets, basin_weight_set_ref(document->weight_sets->pdata[i]));
  copy->current = document->current;
  copy->damage = basin_damage_ref(document->damage);
  copy->seed = document->seed;
  copy->model_text = document->model_text ? g_bytes_ref(document->model_text) : NULL;
  basin_document_put_extras(copy, document->extras);
  return copy;
}

BasinDocument *basin_document_ref(const BasinDocument *document) {
  return g_atomic_rc_box_acquire((BasinDocument *)document);
}

static void clear_document(gpointer data) {
  BasinDocument *document = data;
  basin_model_unref(document->model);
  basin_pattern_set_unref(document->patterns);
  g_clear_pointer(&document->test_patterns, basin_pattern_set_unref);
  g_ptr_array_unref(document->weight_sets);
  basin_damage_unref(document->damage);
  g_hash_table_unref(document->extras);
  g_bytes_unref(document->model_text);
}

void basin_document_unref(BasinDocument *document) {
  g_atomic_rc_box_release_full(document, clear_document);
}

const BasinWeightSet *basin_document_get_weight_set(const BasinDocument *document) {
  return document->weight_sets->pdata[document->current];
}

int basin_document_find_weight_set(const BasinDocument *document, const char *name) {
  for (guint i = 0; i < document->weight_sets->len; i++) {
    const BasinWeightSet *set = document->weight_sets->pdata[i];
    if (g_strcmp0(set->name, name) == 0)
      return i;
  }
  return -1;
}

static guint find_intact_set(const BasinDocument *document) {
  const char *origin = basin_document_get_weight_set(document)->origin;
  int index = basin_document_find_weight_set(document, origin);
  return index < 0 ? document->current : (guint)index;
}

BasinNetwork basin_document_get_network(const BasinDocument *document) {
  const BasinWeightSet *set = basin_document_get_weight_set(document);
  return (BasinNetwork){document->model, set->weights, document->damage};
}

BasinNetwork basin_document_get_intact_network(const BasinDocument *document) {
  const BasinWeightSet *set = document->weight_sets->pdata[find_intact_set(document)];
  return (BasinNetwork){document->model, set->weights, NULL};
}

gboolean basin_document_is_damaged(const BasinDocument *document) {
  return basin_damage_is_active(document->damage) ||
         basin_document_get_weight_set(document)->origin != NULL;
}

char *basin_document_dup_free_name(const BasinDocument *document, const char *wanted) {
  char *name = g_strdup(wanted);
  for (guint number = 2; basin_document_find_weight_set(document, name) >= 0; number++) {
    g_free(name);
    name = g_strdup_printf("%s %u", wanted, number);
  }
  return name;
}

/* Activation noise goes on during training; every other lesion ends up in the weights. */
static gboolean is_trained_in(const BasinLesion *lesion) {
  return basin_lesion_is_active(lesion) && lesion->kind != BASIN_LESION_ACTIVATION_NOISE;
}

static gboolean needs_new_set(const BasinDocument *document) {
  for (guint i = 0; i < document->damage->lesions->len; i++)
    if (is_trained_in(document->damage->lesions->pdata[i]))
      return TRUE;
  return basin_damage_is_active(document->damage) &&
         !basin_document_get_weight_set(document)->origin;
}

BasinWeightSet *basin_document_dup_training_set(const BasinDocument *document) {
  const BasinWeightSet *current = basin_document_get_weight_set(document);
  if (!needs_new_set(document))
    return basin_weight_set_ref(current);
  g_autofree char *name = basin_document_dup_free_name(document, _("Retrained"));
  BasinWeightSet *set = basin_weight_set_new(name, current->weights, document->seed);
  set->origin = g_strdup(current->origin ? current->origin : current->name);
  return set;
}

void basin_document_set_model(BasinDocument *document, const BasinModel *model) {
  g_autoptr(BasinModel) old G_GNUC_UNUSED = document->model;
  document->model = basin_model_ref(model);
}

void basin_document_set_patterns(BasinDocument *document, const BasinPatternSet *patterns) {
  g_autoptr(BasinPatternSet) old G_GNUC_UNUSED = document->patterns;
  document->patterns = basin_pattern_set_ref(patterns);
}

void basin_document_set_test_patterns(BasinDocument *document, const BasinPatternSet *patterns) {
  g_autoptr(BasinPatternSet) old G_GNUC_UNUSED = document->test_patterns;
  document->test_patterns = patterns ? basin_pattern_set_ref(patterns) : NULL;
}

void basin_document_set_damage(BasinDocument *document, const BasinDamage *damage) {
  g_autoptr(BasinDamage) old G_GNUC_UNUSED = document->damage;
  document->damage = basin_damage_ref(damage);
}

void basin_document_put_weight_set(BasinDocument *document, const BasinWeightSet *set) {
  int index = basin_document_find_weight_set(document, set->name);
  document->current = index < 0 ? document->weight_sets->len : (guint)index;
  g_ptr_array_insert(document->weight_sets, document->current, basin_weight_set_ref(set));
  if (index >= 0)
    g_ptr_array_remove_index(document->weight_sets, index + 1);
}

BasinWeightSet *basin_document_add_weights(BasinDocument *document, const char *wanted,
                                           const BasinWeights *weights, gboolean trained) {
  g_autofree char *name = basin_document_dup_free_name(document, wanted);
  BasinWeightSet *set = basin_weight_set_new(name, weights, document->seed);
  set->trained = trained;
  document->current = document->weight_sets->len;
  g_ptr_array_add(document->weight_sets, set);
  return set;
}

void basin_document_put_extra(BasinDocument *document, const char *name, GBytes *bytes) {
  if (bytes)
    g_hash_table_replace(document->extras, g_strdup(name), g_bytes_ref(bytes));
  else
    g_hash_table_remove(document->extras, name);
}

void basin_document_put_extras(BasinDocument *document, GHashTable *extras) {
  GHashTableIter iter;
  g_hash_table_iter_init(&iter, extras);
  for (gpointer name, bytes; g_hash_table_iter_next(&iter, &name, &bytes);)
    basin_document_put_extra(document, name, bytes);
}

void basin_document_heal(BasinDocument *document) {
  g_autoptr(BasinDamage) none = basin_damage_new();
  basin_document_set_damage(document, none);
  document->current = find_intact_set(document);
}
