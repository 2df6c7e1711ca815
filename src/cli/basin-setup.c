#include <glib/gi18n.h>

#include "cli/basin-command.h"
#include "formats/model/basin-model-keys.h"
#include "network/basin-error.h"

GFile *basin_find_model(const char *operand, GError **error) {
  g_autoptr(GFile) file = g_file_new_for_commandline_arg(operand);
  const GFileType type = g_file_query_file_type(file, G_FILE_QUERY_INFO_NONE, NULL);
  if (type != G_FILE_TYPE_UNKNOWN && type != G_FILE_TYPE_DIRECTORY)
    return g_steal_pointer(&file);
  GFile *bundled = basin_bundled_dup_file(operand);
  g_auto(GStrv) names = basin_bundled_dup_names();
  g_autofree char *list = g_strjoinv(", ", names);
  if (!bundled)
    basin_input_fail(error, _("“%s” is neither a file nor a bundled model (%s)."), operand, list);
  return bundled;
}

static gboolean fail_option(const char *option, const char *value, GError **error) {
  g_prefix_error(error, "%s %s: ", option, value);
  if (error)
    (*error)->code = BASIN_ERROR_USAGE;
  return FALSE;
}

static gboolean apply_settings(BasinDocument *document, GStrv settings, GError **error) {
  g_autoptr(BasinModel) model = basin_model_copy(document->model);
  for (; settings && *settings; settings++)
    if (!basin_model_set_training(model, *settings, error))
      return fail_option("--set", *settings, error);
  basin_document_set_model(document, model);
  return TRUE;
}

gboolean basin_damage_add_options(BasinDamage *damage, const BasinModel *model, GStrv lesions,
                                  guint64 seed, GError **error) {
  for (; lesions && *lesions; lesions++) {
    BasinLesion *lesion = basin_lesion_parse(model, *lesions, seed, TRUE, error);
    if (!lesion) {
      g_prefix_error(error, "--lesion %s: ", *lesions);
      return FALSE;
    }
    g_ptr_array_add(damage->lesions, lesion);
  }
  return TRUE;
}

static gboolean apply_lesions(BasinDocument *document, GStrv lesions, GError **error) {
  if (basin_damage_is_active(document->damage))
    basin_print_message("%s", _("The workspace’s lesions apply."));
  g_autoptr(BasinDamage) damage = basin_damage_copy(document->damage);
  if (!basin_damage_add_options(damage, document->model, lesions, document->seed, error))
    return FALSE;
  basin_document_set_damage(document, damage);
  return TRUE;
}

/* Trained weights are never replaced: the new ones get a name of their own. */
static void put_weights(BasinDocument *document, const char *wanted, const BasinWeights *weights,
                        gboolean trained) {
  const BasinWeightSet *current = basin_document_get_weight_set(document);
  g_autofree char *name =
      current->trained ? basin_document_dup_free_name(document, wanted) : g_strdup(current->name);
  g_autoptr(BasinWeightSet) set = basin_weight_set_new(name, weights, document->seed);
  set->trained = trained;
  basin_document_put_weight_set(document, set);
}

static gboolean load_weights(BasinDocument *document, const char *path, GPtrArray *notes,
                             GError **error) {
  g_autoptr(GFile) file = g_file_new_for_commandline_arg(path);
  g_autoptr(BasinWeights) weights = basin_weights_load(file, document->model, notes, error);
  g_autofree char *name = g_filename_display_basename(path);
  if (weights)
    put_weights(document, name, weights, TRUE);
  return weights != NULL;
}

static gboolean choose_weights(BasinDocument *document, const BasinOptions *options,
                               BasinWeightsNeed need, GError **error) {
  const gboolean trained = basin_document_get_weight_set(document)->trained;
  if (trained ? options->untrained : options->has_seed || options->settings) {
    g_autoptr(BasinWeights) weights = basin_weights_new_random(document->model, document->seed);
    put_weights(document, _("New weights"), weights, FALSE);
  }
  if (!trained && !options->untrained && need == BASIN_WEIGHTS_NEEDED)
    return basin_input_fail(error,
                            _("%s has no trained weights. Give some with --weights, make some "
                              "with “basin-cli train”, or use --untrained."),
                            options->operand);
  return TRUE;
}

static gboolean fill(BasinSetup *setup, const BasinOptions *options, BasinWeightsNeed need,
                     GPtrArray *notes, GError **error) {
  g_autoptr(GFile) file = basin_find_model(options->operand, error);
  g_autoptr(GFile) patterns =
      options->patterns ? g_file_new_for_commandline_arg(options->patterns) : NULL;
  const BasinOverrides overrides = {patterns, need == BASIN_WEIGHTS_NOT_OWN || options->weights ||
                                                  options->untrained};
  BasinDocument *document = file ? basin_workspace_open(file, &overrides, notes, error) : NULL;
  setup->document = document;
  if (!document)
    return FALSE;
  if (options->has_seed)
    document->seed = options->seed;
  return apply_settings(document, options->settings, error) &&
         apply_lesions(document, options->lesions, error) &&
         (options->weights ? load_weights(document, options->weights[0], notes, error)
                           : choose_weights(document, options, need, error));
}

BasinSetup *basin_setup_new(const BasinOptions *options, BasinWeightsNeed need, GError **error) {
  g_autoptr(BasinSetup) setup = g_new0(BasinSetup, 1);
  g_autoptr(GPtrArray) notes = g_ptr_array_new_with_free_func(g_free);
  if (!fill(setup, options, need, notes, error))
    return NULL;
  basin_print_notes(notes);
  setup->model = setup->document->model;
  setup->patterns = setup->document->patterns;
  setup->network = basin_document_get_network(setup->document);
  return g_steal_pointer(&setup);
}

void basin_setup_free(BasinSetup *setup) {
  g_clear_pointer(&setup->document, basin_document_unref);
  g_free(setup);
}

gboolean basin_setup_check_patterns(const BasinSetup *setup, GError **error) {
  return basin_pattern_set_count(setup->patterns) > 0 ||
         basin_input_fail(error, _("The model names no patterns. Give some with --patterns."));
}

int basin_setup_find_pattern(const BasinSetup *setup, const char *text, GError **error) {
  const guint count = basin_pattern_set_count(setup->patterns);
  guint64 number;
  if (count > 0 && g_ascii_string_to_unsigned(text, 10, 1, count, &number, NULL))
    return number - 1;
  const int named = basin_pattern_set_find(setup->patterns, text);
  if (named < 0)
    basin_input_fail(error, _("There is no pattern “%s”. Give a name, or a number from 1 to %u."),
                     text, count);
  return named;
}
