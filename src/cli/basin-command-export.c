#include <glib/gi18n.h>

#include "cli/basin-command.h"
#include "formats/io/basin-file-type.h"

static gboolean claim(BasinOptions *options, const char *path, const char *extension, GFile **file,
                      GError **error) {
  if (!basin_output_claim(options, path, BASIN_OUTPUT_PLAIN, file, error))
    return FALSE;
  return !path || basin_file_has_extension(*file, extension) ||
         basin_file_has_extension(*file, ".csv") ||
         basin_usage_fail(error, _("“%s” must end in %s or .csv."), path, extension);
}

static gboolean save_weights(GFile *file, const BasinNetwork *network, GError **error) {
  g_autoptr(BasinWeights) weights =
      basin_damage_apply(network->damage, network->model, network->weights);
  return basin_weights_save(file, network->model, weights, error);
}

static gboolean run(BasinOptions *options, GError **error) {
  g_autofree char *out = NULL, *patterns = NULL, *weights = NULL;
  const GOptionEntry entries[] = {
      {"out", 0, 0, G_OPTION_ARG_FILENAME, &out,
       N_("Save a model with its files (.basin), or a workspace (.basinz)"), N_("FILE")},
      {"patterns-out", 0, 0, G_OPTION_ARG_FILENAME, &patterns,
       N_("Save the patterns (.pat or .csv)"), N_("FILE")},
      {"weights-out", 0, 0, G_OPTION_ARG_FILENAME, &weights,
       N_("Save the weights, as any lesions leave them (.mat or .csv)"), N_("FILE")},
      {NULL},
  };
  if (!basin_options_parse(options, entries, error))
    return FALSE;
  if (!out && !patterns && !weights)
    return basin_usage_fail(error, _("“export” needs --out, --patterns-out or --weights-out."));
  GFile *document_file = NULL, *pattern_file = NULL, *weight_file = NULL;
  if (!basin_output_claim(options, out, BASIN_OUTPUT_DOCUMENT, &document_file, error) ||
      !claim(options, patterns, ".pat", &pattern_file, error) ||
      !claim(options, weights, ".mat", &weight_file, error))
    return FALSE;
  g_autoptr(BasinSetup) setup =
      basin_setup_new(options, weights ? BASIN_WEIGHTS_NEEDED : BASIN_WEIGHTS_OPTIONAL, error);
  /* The model comes last, and so names its own files so as to spare the other two. */
  return setup &&
         (!patterns || (basin_setup_check_patterns(setup, error) &&
                        basin_patterns_save(pattern_file, setup->model, setup->patterns, error))) &&
         (!weights || save_weights(weight_file, &setup->network, error)) &&
         (!out || basin_output_save_document(document_file, setup->document, error));
}

const BasinCommand basin_command_export = {
    "export", N_("Save a model, its patterns or its weights in another format"),
    (BASIN_TAKES_NETWORK & ~BASIN_TAKES_THREADS) | BASIN_TAKES_REPLACE, run};
