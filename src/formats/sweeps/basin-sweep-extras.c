#include "formats/sweeps/basin-sweep-extras.h"

#include <glib/gi18n.h>

#include "formats/sweeps/basin-journal.h"
#include "formats/sweeps/basin-sweep-folder.h"
#include "formats/workspace/basin-workspace.h"
#include "network/basin-error.h"

#define FOLDER "experiment/"
#define CASES "all.cases"
#define INPUTS "inputs" BASIN_WORKSPACE_EXTENSION

static char *dup_path(guint number, const char *name) {
  return g_strdup_printf(FOLDER "%u/%s", number, name);
}

static char *dup_set_name(guint network) {
  return g_strdup_printf("network-%u", network + 1);
}

/* With those of its first `n_networks` networks that exist by now. */
static BasinDocument *gather_inputs(const BasinSweep *sweep, guint n_networks) {
  g_autoptr(BasinProject) project =
      basin_project_new(sweep->scorer->model, sweep->scorer->patterns);
  BasinDocument *inputs = basin_document_new(project);
  for (guint network = 0; network < n_networks; network++) {
    const BasinWeights *weights = basin_sweep_get_network(sweep, network);
    if (!weights)
      continue;
    g_autofree char *name = dup_set_name(network);
    g_autoptr(BasinWeightSet) set = basin_weight_set_new(name, weights, sweep->plan.seed + network);
    set->trained = TRUE;
    basin_document_put_weight_set(inputs, set);
  }
  return inputs;
}

GHashTable *basin_sweep_pack(const BasinSweep *sweep, guint number, GError **error) {
  g_autofree char *fingerprint = basin_sweep_dup_fingerprint(sweep);
  /* Cases first: the network of any case that is done by then is there to be packed. */
  g_autoptr(GBytes) cases = basin_journal_write(sweep, fingerprint);
  g_autoptr(BasinDocument) document = gather_inputs(sweep, sweep->n_networks);
  GBytes *inputs = basin_workspace_write(document, error);
  if (!inputs)
    return NULL;
  GHashTable *extras = basin_file_table_new();
  g_hash_table_insert(extras, dup_path(number, INPUTS), inputs);
  g_hash_table_insert(extras, dup_path(number, CASES), g_steal_pointer(&cases));
  g_hash_table_insert(
      extras, dup_path(number, BASIN_RECIPE_NAME),
      basin_recipe_write(&(BasinRecipe){sweep->plan, .fingerprint = fingerprint}, NULL));
  return extras;
}

static BasinSource *find_source(GHashTable *extras, guint number, const char *name,
                                GError **error) {
  g_autofree char *path = dup_path(number, name);
  GBytes *bytes = g_hash_table_lookup(extras, path);
  if (bytes)
    return basin_source_new(path, bytes, NULL);
  basin_input_fail(error, _("The workspace lacks %s."), path);
  return NULL;
}

gboolean basin_extras_read_recipe(GHashTable *extras, guint number, BasinRecipe *recipe,
                                  GError **error) {
  g_autoptr(BasinSource) text = find_source(extras, number, BASIN_RECIPE_NAME, error);
  return text && basin_recipe_read(text, NULL, recipe, error);
}

static const BasinWeights *find_network(const BasinDocument *inputs, guint network) {
  g_autofree char *name = dup_set_name(network);
  int index = basin_document_find_weight_set(inputs, name);
  return index < 0 ? NULL : ((const BasinWeightSet *)inputs->weight_sets->pdata[index])->weights;
}

BasinSweep *basin_sweep_unpack(GHashTable *extras, guint number, GError **error) {
  g_autoptr(BasinSource) zip = find_source(extras, number, INPUTS, error);
  g_autoptr(BasinSource) cases = zip ? find_source(extras, number, CASES, error) : NULL;
  g_autoptr(BasinDocument) inputs = cases ? basin_workspace_read(zip, error) : NULL;
  g_auto(BasinRecipe) recipe = {0};
  if (!inputs || !basin_extras_read_recipe(extras, number, &recipe, error))
    return NULL;
  g_autoptr(GPtrArray) given = g_ptr_array_new();
  while (find_network(inputs, given->len))
    g_ptr_array_add(given, (gpointer)find_network(inputs, given->len));
  g_autoptr(BasinSweep) sweep =
      basin_sweep_new(inputs->model, inputs->patterns, given, &recipe.plan, error);
  if (!sweep)
    return NULL;
  for (guint network = 0; network < sweep->plan.networks; network++)
    if (find_network(inputs, network))
      basin_sweep_add_network(sweep, network, basin_weights_ref(find_network(inputs, network)));
  /* The inputs travel with the cases, so a later version's fingerprint need not agree. */
  return basin_journal_read(cases, recipe.fingerprint ? recipe.fingerprint : "", sweep, error)
             ? g_steal_pointer(&sweep)
             : NULL;
}

static int compare_numbers(gconstpointer a, gconstpointer b) {
  return (*(const guint *)a > *(const guint *)b) - (*(const guint *)a < *(const guint *)b);
}

GArray *basin_extras_list_sweeps(GHashTable *extras) {
  GArray *numbers = g_array_new(FALSE, FALSE, sizeof(guint));
  GHashTableIter iter;
  g_hash_table_iter_init(&iter, extras);
  for (gpointer name; g_hash_table_iter_next(&iter, &name, NULL);) {
    if (!g_str_has_prefix(name, FOLDER))
      continue;
    guint number = MIN(g_ascii_strtoull((char *)name + strlen(FOLDER), NULL, 10), G_MAXINT);
    g_autofree char *cases = dup_path(number, CASES);
    if (number > 0 && g_str_equal(name, cases))
      g_array_append_val(numbers, number);
  }
  g_array_sort(numbers, compare_numbers);
  return numbers;
}

GBytes *basin_extras_get_sweep_cases(GHashTable *extras, guint number) {
  g_autofree char *path = dup_path(number, CASES);
  return g_hash_table_lookup(extras, path);
}

void basin_document_remove_sweep(BasinDocument *document, guint number) {
  static const char *const names[] = {CASES, INPUTS, BASIN_RECIPE_NAME};
  for (guint i = 0; i < G_N_ELEMENTS(names); i++) {
    g_autofree char *path = dup_path(number, names[i]);
    basin_document_put_extra(document, path, NULL);
  }
}

BasinDocument *basin_recipe_open(GFile *file, GPtrArray *notes, GError **error) {
  g_auto(BasinRecipe) recipe = {0};
  if (!basin_recipe_load(file, &recipe, error))
    return NULL;
  g_autoptr(GFile) folder = g_file_get_parent(file);
  gboolean has_run = recipe.fingerprint != NULL;
  g_autoptr(BasinSweep) sweep = basin_recipe_prepare(&recipe, notes, error);
  if (!sweep || (has_run && !basin_sweep_folder_gather(&folder, 1, &recipe, sweep, FALSE, error)))
    return NULL;
  g_autoptr(GHashTable) packed = basin_sweep_pack(sweep, 1, error);
  if (!packed)
    return NULL;
  BasinDocument *document = gather_inputs(sweep, recipe.untrained ? 0 : 1);
  basin_document_put_extras(document, packed);
  return document;
}
