#include "cli/basin-command.h"

#include <glib/gi18n.h>

#include "cli/basin-sweep-output.h"

static gboolean run_merge(BasinOptions *options, GError **error) {
  g_auto(BasinSweepOutput) output = {0};
  g_auto(GStrv) paths = NULL;
  const GOptionEntry own[] = {
      {G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &paths, NULL, "DIR…"},
      {NULL},
  };
  g_autofree GOptionEntry *entries = basin_sweep_output_dup_entries(&output, own);
  if (!basin_options_parse(options, entries, error))
    return FALSE;
  if (!paths || (paths[1] && !output.out))
    return basin_usage_fail(error, _("Give the folder that holds the shards, or several folders "
                                     "and --out."));
  if (!output.out)
    output.out = g_strdup(paths[0]);
  g_autoptr(GPtrArray) folders = g_ptr_array_new_with_free_func(g_object_unref);
  for (char **path = paths; *path; path++)
    g_ptr_array_add(folders, g_file_new_for_path(*path));

  g_autoptr(GFile) file = g_file_get_child(folders->pdata[0], BASIN_RECIPE_NAME);
  g_auto(BasinRecipe) recipe = {0};
  if (!basin_recipe_load(file, &recipe, error))
    return FALSE;
  g_autoptr(BasinSweep) sweep = basin_recipe_prepare(&recipe, NULL, error);
  return sweep &&
         basin_sweep_folder_gather((GFile **)folders->pdata, folders->len, &recipe, sweep, TRUE,
                                   error) &&
         basin_sweep_output_begin(&output, &recipe, sweep, error) &&
         basin_sweep_output_finish(&output, &recipe, sweep, options->threads, error);
}

const BasinCommand basin_command_merge = {
    "merge",
    N_("Join the shards of a sweep into its results"),
    BASIN_TAKES_THREADS,
    run_merge,
};
