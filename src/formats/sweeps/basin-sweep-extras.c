#include "formats/sweeps/basin-sweep-extras.h"

#include <glib/gi18n.h>

#include "formats/basin-workspace.h"
#include "formats/sweeps/basin-journal.h"
#include "formats/sweeps/basin-recipe.h"
#include "network/basin-error.h"

#define RECIPE_EXTRA "experiment/" BASIN_RECIPE_NAME
#define INPUTS_EXTRA "experiment/inputs" BASIN_WORKSPACE_EXTENSION

static char *dup_set_name(guint network) {
  return g_strdup_printf("network-%u", network + 1);
}

static GBytes *pack_inputs(const BasinSweep *sweep, GError **error) {
  g_autoptr(BasinProject) project = basin_project_new(NULL, sweep->scorer->model);
  g_autoptr(BasinDocument) inputs = basin_document_new(project);
  basin_document_set_patterns(inputs, sweep->scorer->patterns);
  for (guint network = 0; network < sweep->n_networks; network++) {
    const BasinWeights *weights = basin_sweep_get_network(sweep, network);
    if (!weights)
      continue;
    g_autofree char *name = dup_set_name(network);
    g_autoptr(BasinWeightSet) set = basin_weight_set_new(name, weights, sweep->plan.seed + network);
    set->trained = TRUE;
    basin_document_put_weight_set(inputs, set);
  }
  return basin_workspace_write(inputs, error);
}

GHashTable *basin_sweep_pack(const BasinSweep *sweep, GError **error) {
  g_autofree char *fingerprint = basin_sweep_dup_fingerprint(sweep);
  /* Cases first: the network of any case that is done by then is there to be packed. */
  g_autoptr(GBytes) cases = basin_journal_write(sweep, fingerprint);
  GBytes *inputs = pack_inputs(sweep, error);
  if (!inputs)
    return NULL;
  GHashTable *extras =
      g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_bytes_unref);
  g_hash_table_insert(extras, (gpointer)INPUTS_EXTRA, inputs);
  g_hash_table_insert(extras, (gpointer)BASIN_SWEEP_EXTRA, g_steal_pointer(&cases));
  g_hash_table_insert(
      extras, (gpointer)RECIPE_EXTRA,
      basin_recipe_write(&(BasinRecipe){sweep->plan, .fingerprint = fingerprint}, NULL));
  return extras;
}

static BasinSource *find_source(GHashTable *extras, const char *name, GError **error) {
  GBytes *bytes = g_hash_table_lookup(extras, name);
  if (bytes)
    return basin_source_new(name, bytes, NULL);
  g_set_error(error, BASIN_ERROR, BASIN_ERROR_INPUT, _("The workspace lacks %s."), name);
  return NULL;
}

static const BasinWeights *find_network(const BasinDocument *inputs, guint network) {
  g_autofree char *name = dup_set_name(network);
  int index = basin_document_find_weight_set(inputs, name);
  return index < 0 ? NULL : ((const BasinWeightSet *)inputs->weight_sets->pdata[index])->weights;
}

BasinSweep *basin_sweep_unpack(GHashTable *extras, GError **error) {
  g_autoptr(BasinSource) text = find_source(extras, RECIPE_EXTRA, error);
  g_autoptr(BasinSource) zip = text ? find_source(extras, INPUTS_EXTRA, error) : NULL;
  g_autoptr(BasinSource) cases = zip ? find_source(extras, BASIN_SWEEP_EXTRA, error) : NULL;
  g_autoptr(BasinDocument) inputs = cases ? basin_workspace_read(zip, error) : NULL;
  g_auto(BasinRecipe) recipe = {0};
  if (!inputs || !basin_recipe_read(text->bytes, NULL, &recipe, error))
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
