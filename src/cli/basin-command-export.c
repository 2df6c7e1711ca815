#include <glib/gi18n.h>

#include "cli/basin-command.h"
#include "formats/io/basin-file-type.h"

gboolean basin_save_document(const char *path, const BasinDocument *document, GError **error) {
  g_autoptr(GFile) file = g_file_new_for_commandline_arg(path);
  if (basin_file_has_extension(file, BASIN_WORKSPACE_EXTENSION))
    return basin_workspace_save(file, document, error);
  if (!basin_file_has_extension(file, ".basin"))
    return basin_usage_fail(error, _("--out takes a .basin model, or a %s workspace."),
                            BASIN_WORKSPACE_EXTENSION);
  if (basin_damage_is_active(document->damage))
    basin_print_message("%s", _("A model file holds no lesions: its weights are saved intact."));
  g_autoptr(BasinProject) project = basin_document_dup_project(document);
  return basin_project_save(file, project, error);
}

static GFile *check_output(const char *path, const char *extension, GError **error) {
  g_autoptr(GFile) file = g_file_new_for_commandline_arg(path);
  if (basin_file_has_extension(file, extension) || basin_file_has_extension(file, ".csv"))
    return g_steal_pointer(&file);
  basin_usage_fail(error, _("“%s” must end in %s or .csv."), path, extension);
  return NULL;
}

static gboolean save_patterns(const char *path, const BasinSetup *setup, GError **error) {
  g_autoptr(GFile) file = check_output(path, ".pat", error);
  return file && basin_setup_check_patterns(setup, error) &&
         basin_patterns_save(file, setup->model, setup->patterns, error);
}

static gboolean save_weights(const char *path, const BasinNetwork *network, GError **error) {
  g_autoptr(GFile) file = check_output(path, ".mat", error);
  g_autoptr(BasinWeights) weights =
      basin_damage_apply(network->damage, network->model, network->weights);
  return file && basin_weights_save(file, network->model, weights, error);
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
  g_autoptr(BasinSetup) setup =
      basin_setup_new(options, weights ? BASIN_WEIGHTS_NEEDED : BASIN_WEIGHTS_OPTIONAL, error);
  return setup && (!out || basin_save_document(out, setup->document, error)) &&
         (!patterns || save_patterns(patterns, setup, error)) &&
         (!weights || save_weights(weights, &setup->network, error));
}

const BasinCommand basin_command_export = {
    "export", N_("Save a model, its patterns or its weights in another format"),
    BASIN_TAKES_NETWORK & ~BASIN_TAKES_THREADS, run};
