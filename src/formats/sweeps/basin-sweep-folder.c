#include "formats/sweeps/basin-sweep-folder.h"

#include <errno.h>
#include <glib/gi18n.h>

#include "analysis/sweeps/basin-sweep-words.h"
#include "formats/basin-project.h"
#include "formats/io/basin-csv.h"
#include "formats/io/basin-save.h"
#include "formats/io/basin-text.h"
#include "formats/sweeps/basin-journal.h"
#include "formats/sweeps/basin-trials-csv.h"
#include "network/basin-error.h"

#define WHOLE_JOURNAL "all.cases"
#define SHARD_JOURNAL "shard-%u-of-%u.cases"
#define SHARD_PATTERN "shard-([0-9]+)-of-([0-9]+)\\.cases"
#define NETWORKS "networks"
#define RESULTS_PATTERN                                                                            \
  "^((trials|summary|curves|differences|networks|overlay)\\.csv|methods\\.txt|"                    \
  "figure\\.(svg|pdf|png)|all\\.cases|" SHARD_PATTERN ")$"

/* The names in a folder that match, sorted. None if it cannot be read. */
static GPtrArray *list_folder(GFile *folder, const char *pattern) {
  GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
  g_autoptr(GDir) dir = g_dir_open(g_file_peek_path(folder), 0, NULL);
  for (const char *name; dir && (name = g_dir_read_name(dir));)
    if (g_utf8_validate(name, -1, NULL) && g_regex_match_simple(pattern, name, 0, 0))
      g_ptr_array_add(names, g_strdup(name));
  g_ptr_array_sort(names, basin_compare_strings);
  return names;
}

static gboolean delete_files(GFile *folder, const GPtrArray *names, GError **error) {
  for (guint i = 0; i < names->len; i++) {
    g_autoptr(GFile) file = g_file_get_child(folder, names->pdata[i]);
    if (!g_file_delete(file, NULL, error))
      return FALSE;
  }
  return TRUE;
}

static gboolean make_folder(GFile *folder, GError **error) {
  if (g_mkdir_with_parents(g_file_peek_path(folder), 0777) == 0)
    return TRUE;
  const char *cause = g_strerror(errno);
  g_autofree char *name = g_file_get_parse_name(folder);
  return basin_input_fail(error, _("The folder %s cannot be made: %s."), name, cause);
}

/* Takes the bytes. */
static gboolean save_bytes(GFile *folder, const char *name, GBytes *bytes, GError **error) {
  g_autoptr(GBytes) owned = bytes;
  g_autoptr(GFile) file = g_file_get_child(folder, name);
  return basin_file_save(file, owned, error);
}

gboolean basin_sweep_folder_claim(GFile *folder, const BasinRecipe *recipe, gboolean replace,
                                  GError **error) {
  if (!make_folder(folder, error))
    return FALSE;
  /* Listed before the recipe is read, since another shard writes them only after the recipe. */
  g_autoptr(GFile) networks_folder = g_file_get_child(folder, NETWORKS);
  g_autoptr(GPtrArray) results = list_folder(folder, RESULTS_PATTERN);
  g_autoptr(GPtrArray) networks = list_folder(networks_folder, "^[0-9]+\\.mat$");
  if (!recipe->plan.networks)
    g_ptr_array_set_size(networks, 0);

  g_autoptr(GFile) file = g_file_get_child(folder, BASIN_RECIPE_NAME);
  g_auto(BasinRecipe) found = {0};
  g_autoptr(GBytes) text = basin_recipe_write(recipe, folder);
  gboolean is_free = !results->len && !networks->len;
  if (g_file_query_exists(file, NULL) && !basin_recipe_load(file, &found, NULL)) {
    is_free = FALSE;
  } else if (found.fingerprint) {
    is_free = g_str_equal(found.fingerprint, recipe->fingerprint);
  } else if (found.model) {
    /* A recipe that someone typed gives way only to itself. */
    found.fingerprint = g_strdup(recipe->fingerprint);
    g_autoptr(GBytes) typed = basin_recipe_write(&found, folder);
    is_free &= g_bytes_equal(typed, text);
  }
  if (replace) {
    if (!delete_files(folder, results, error) || !delete_files(networks_folder, networks, error))
      return FALSE;
  } else if (!is_free) {
    g_autofree char *name = g_file_get_parse_name(folder);
    g_set_error(error, G_IO_ERROR, G_IO_ERROR_EXISTS,
                _("%s holds the results of a different sweep. Choose another folder."), name);
    return FALSE;
  }
  return save_bytes(folder, BASIN_RECIPE_NAME, g_steal_pointer(&text), error);
}

static GFile *dup_network_file(GFile *folder, guint network) {
  g_autofree char *name = g_strdup_printf(NETWORKS "/%02u.mat", network + 1);
  return g_file_resolve_relative_path(folder, name);
}

static gboolean save_network(GFile *folder, const BasinSweep *sweep, guint network,
                             GError **error) {
  const BasinWeights *weights = basin_sweep_get_network(sweep, network);
  g_autoptr(GFile) file = dup_network_file(folder, network);
  g_autoptr(GFile) parent = g_file_get_parent(file);
  return !weights || (make_folder(parent, error) &&
                      basin_weights_save(file, sweep->scorer->model, weights, error));
}

static gboolean load_networks(GFile *folder, BasinSweep *sweep, GError **error) {
  for (guint network = 0; network < sweep->n_networks; network++) {
    g_autoptr(GFile) file = dup_network_file(folder, network);
    if (basin_sweep_get_network(sweep, network) || !g_file_query_exists(file, NULL))
      continue;
    BasinWeights *weights = basin_weights_load(file, sweep->scorer->model, NULL, error);
    if (!weights)
      return FALSE;
    basin_sweep_add_network(sweep, network, weights);
  }
  return TRUE;
}

static gboolean load_journal(GFile *file, const BasinRecipe *recipe, BasinSweep *sweep,
                             GError **error) {
  g_autoptr(BasinSource) source = basin_source_load(file, NULL, error);
  return source && basin_journal_read(source, recipe->fingerprint, sweep, error);
}

typedef struct {
  GFile *folder;
  GOutputStream *journal;
  const BasinSweepRun *run;
} Keeper;

static gboolean keep_network(const BasinSweep *sweep, guint network, gpointer data,
                             GError **error) {
  return save_network(((Keeper *)data)->folder, sweep, network, error);
}

static gboolean keep_case(const BasinSweep *sweep, guint number, gpointer data, GError **error) {
  g_autoptr(GBytes) record = basin_journal_write_case(sweep, number);
  return g_output_stream_write_all(((Keeper *)data)->journal, g_bytes_get_data(record, NULL),
                                   g_bytes_get_size(record), NULL, NULL, error);
}

static void pass_report(const BasinSweepProgress *progress, gpointer data) {
  const BasinSweepRun *run = ((Keeper *)data)->run;
  if (run->report)
    run->report(progress, run->data);
}

gboolean basin_sweep_folder_run(GFile *folder, const BasinRecipe *recipe, BasinSweep *sweep,
                                const BasinSweepRun *run, GError **error) {
  g_autofree char *name = run->n_shards
                              ? g_strdup_printf(SHARD_JOURNAL, run->shard + 1, run->n_shards)
                              : g_strdup(WHOLE_JOURNAL);
  g_autoptr(GFile) file = g_file_get_child(folder, name);
  if (g_file_query_exists(file, NULL) && !load_journal(file, recipe, sweep, error))
    return FALSE;
  /* Written afresh, to be rid of a record that was cut short. */
  if (!load_networks(folder, sweep, error) ||
      !save_bytes(folder, name, basin_journal_write(sweep, recipe->fingerprint), error))
    return FALSE;
  g_autoptr(GOutputStream) journal =
      (GOutputStream *)g_file_append_to(file, G_FILE_CREATE_NONE, NULL, error);
  Keeper keeper = {folder, journal, run};
  BasinSweepRun kept = {run->threads, run->shard, run->n_shards, run->cancellable,
                        keep_network, keep_case,  pass_report,   &keeper};
  return journal && basin_sweep_run(sweep, &kept, error) &&
         g_output_stream_close(journal, NULL, error);
}

static gboolean check_whole(const BasinSweep *sweep, guint n_shards, GError **error) {
  g_autoptr(GString) missing = g_string_new(NULL);
  for (guint shard = 0; shard < n_shards; shard++) {
    guint number = basin_sweep_find_shard_start(sweep, shard, n_shards);
    guint end = basin_sweep_find_shard_start(sweep, shard + 1, n_shards);
    while (number < end && basin_sweep_get_case(sweep, number))
      number++;
    if (number < end)
      g_string_append_printf(missing, "%s%u/%u", missing->len ? ", " : "", shard + 1, n_shards);
  }
  if (missing->len)
    basin_input_fail(error,
                     _("These shards are missing or unfinished: %s. Run them, then merge again."),
                     missing->str);
  return missing->len == 0;
}

gboolean basin_sweep_folder_gather(GFile *const *folders, guint n_folders,
                                   const BasinRecipe *recipe, BasinSweep *sweep,
                                   gboolean must_be_whole, GError **error) {
  guint n_shards = 1;
  for (guint f = 0; f < n_folders; f++) {
    g_autoptr(GPtrArray) names = list_folder(folders[f], "^(all\\.cases|" SHARD_PATTERN ")$");
    for (guint i = 0; i < names->len; i++) {
      g_autoptr(GFile) file = g_file_get_child(folders[f], names->pdata[i]);
      if (!load_journal(file, recipe, sweep, error))
        return FALSE;
      const char *count = strrchr(names->pdata[i], '-');
      if (count)
        n_shards = CLAMP(g_ascii_strtoull(count + 1, NULL, 10), n_shards, BASIN_MAX_SHARDS);
    }
    if (names->len > 0 && !load_networks(folders[f], sweep, error))
      return FALSE;
  }
  return !must_be_whole || check_whole(sweep, n_shards, error);
}

/* Takes the table. */
static gboolean save_table(GFile *folder, const char *name, BasinTable *table, GError **error) {
  g_autoptr(BasinTable) owned = table;
  return save_bytes(folder, name, basin_csv_write(owned), error);
}

gboolean basin_sweep_folder_save(GFile *folder, const BasinRecipe *recipe,
                                 const BasinSummary *summary, GError **error) {
  const BasinSweep *sweep = summary->sweep;
  for (guint network = 0; network < sweep->plan.networks; network++) {
    g_autoptr(GFile) file = dup_network_file(folder, network);
    if (!g_file_query_exists(file, NULL) && !save_network(folder, sweep, network, error))
      return FALSE;
  }
  g_autoptr(GFile) trials = g_file_get_child(folder, "trials.csv");
  g_autofree char *paragraph = basin_summary_dup_methods(summary);
  g_autofree char *methods = g_strconcat(paragraph, "\n", NULL);
  return save_bytes(folder, WHOLE_JOURNAL, basin_journal_write(sweep, recipe->fingerprint),
                    error) &&
         basin_trials_save(trials, sweep, error) &&
         save_bytes(folder, "methods.txt", g_bytes_new(methods, strlen(methods)), error) &&
         save_table(folder, "networks.csv", basin_summary_tabulate_networks(summary), error) &&
         save_table(folder, "curves.csv", basin_summary_tabulate_curves(summary), error) &&
         (summary->all < 2 || save_table(folder, "differences.csv",
                                         basin_summary_tabulate_differences(summary), error)) &&
         save_table(folder, "summary.csv", basin_summary_tabulate(summary), error);
}

gboolean basin_sweep_folder_save_figure(GFile *folder, const char *extension, GBytes *picture,
                                        GError **error) {
  g_autofree char *name = g_strconcat("figure.", extension, NULL);
  return picture && save_bytes(folder, name, picture, error);
}

GStrv basin_networks_list(GFile *folder, GError **error) {
  g_autoptr(GPtrArray) names = list_folder(folder, "(?i)^[^.].*\\.mat$");
  if (names->len == 0) {
    g_autofree char *name = g_file_get_parse_name(folder);
    basin_input_fail(error, _("%s holds no .mat files."), name);
    return NULL;
  }
  GStrv paths = g_new0(char *, names->len + 1);
  for (guint i = 0; i < names->len; i++)
    paths[i] = g_build_filename(g_file_peek_path(folder), names->pdata[i], NULL);
  return paths;
}

gboolean basin_networks_load(GFile *folder, const BasinModel *model, GPtrArray *networks,
                             GError **error) {
  g_auto(GStrv) paths = basin_networks_list(folder, error);
  for (char **path = paths; path && *path; path++) {
    g_autoptr(GFile) file = g_file_new_for_path(*path);
    BasinWeights *weights = basin_weights_load(file, model, NULL, error);
    if (!weights)
      return FALSE;
    g_ptr_array_add(networks, weights);
  }
  return paths != NULL;
}

gboolean basin_sweep_folder_export(GFile *folder, const BasinSummary *summary, GError **error) {
  const BasinSweep *sweep = summary->sweep;
  g_autoptr(GFile) inputs = g_file_get_child(folder, "inputs");
  g_autoptr(GFile) model = g_file_get_child(inputs, "model.basin");
  g_auto(BasinRecipe) recipe = {.model = g_file_get_path(model),
                                .fingerprint = basin_sweep_dup_fingerprint(sweep)};
  basin_plan_copy(&sweep->plan, &recipe.plan);
  guint n_given = sweep->plan.networks ? 0 : sweep->n_networks;
  recipe.weights = n_given ? g_new0(char *, n_given + 1) : NULL;
  for (guint network = 0; network < n_given; network++) {
    g_autoptr(GFile) file = dup_network_file(inputs, network);
    recipe.weights[network] = g_file_get_path(file);
  }
  if (!basin_sweep_folder_claim(folder, &recipe, FALSE, error) || !make_folder(inputs, error))
    return FALSE;
  for (guint network = 0; network < n_given; network++)
    if (!save_network(inputs, sweep, network, error))
      return FALSE;
  g_autoptr(BasinProject) project =
      basin_project_new(sweep->scorer->model, sweep->scorer->patterns);
  return basin_project_save(model, project, error) &&
         basin_sweep_folder_save(folder, &recipe, summary, error);
}
