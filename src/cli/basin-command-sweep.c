#include "cli/basin-command.h"

#include <glib/gi18n.h>

#include "cli/basin-sweep-output.h"
#include "formats/io/basin-file-type.h"
#include "formats/sweeps/basin-sweep-folder.h"

typedef struct {
  BasinRecipe recipe;
  int repeats, networks, epochs; /* -1 unless given */
  gboolean recover;
  char *shard;
} Request;

static void clear_request(Request *request) {
  basin_recipe_clear(&request->recipe);
  g_free(request->shard);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Request, clear_request)

static char *dup_absolute(const char *path) {
  return path ? g_canonicalize_filename(path, NULL) : NULL;
}

/* A folder stands for its MAT files. */
static gboolean list_weight_files(GStrv paths, GStrv *files, GError **error) {
  g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
  for (; *paths; paths++) {
    g_autoptr(GFile) file = g_file_new_for_path(*paths);
    g_auto(GStrv) within = NULL;
    if (!g_file_test(*paths, G_FILE_TEST_IS_DIR))
      g_strv_builder_add(builder, g_file_peek_path(file));
    else if ((within = basin_networks_list(file, error)))
      g_strv_builder_addv(builder, (const char **)within);
    else
      return FALSE;
  }
  *files = g_strv_builder_end(builder);
  return TRUE;
}

static gboolean check_counts(const Request *request, GError **error) {
  if (request->repeats == 0 || request->networks == 0 ||
      MIN(request->repeats, MIN(request->networks, request->epochs)) < -1)
    return basin_usage_fail(error,
                            _("Counts of repeats and networks start at 1, and epochs at 0."));
  return TRUE;
}

static gboolean describe_recipe(const BasinOptions *options, Request *request, GError **error) {
  BasinRecipe *recipe = &request->recipe;
  if (!recipe->plan.damage || !recipe->plan.levels)
    return basin_usage_fail(error, _("A sweep needs --damage and --levels."));
  if (!check_counts(request, error))
    return FALSE;
  if (request->recover && request->epochs >= 0)
    return basin_usage_fail(error, _("Choose either --recover or --progress."));
  recipe->plan.repeats = request->repeats < 0 ? BASIN_USUAL_REPEATS : request->repeats;
  recipe->plan.networks = MAX(request->networks, 0);
  recipe->plan.epochs = MAX(request->epochs, 0);
  recipe->plan.course = request->recover       ? BASIN_COURSE_RECOVERY
                        : request->epochs >= 0 ? BASIN_COURSE_PROGRESSION
                                               : BASIN_COURSE_LESION;
  recipe->plan.seed = options->seed;
  recipe->plan.lesions = g_strdupv(options->lesions);
  g_autoptr(GFile) model = basin_find_model(options->operand, error);
  if (!model)
    return FALSE;
  recipe->model = g_file_is_native(model) ? g_file_get_path(model) : g_strdup(options->operand);
  recipe->patterns = dup_absolute(options->patterns);
  recipe->settings = g_strdupv(options->settings);
  recipe->untrained = options->untrained;
  return !options->weights || list_weight_files(options->weights, &recipe->weights, error);
}

static void replace(gpointer member, gpointer given, GDestroyNotify free_value) {
  gpointer *old = member, *new = given;
  if (!*new)
    return;
  free_value(*old);
  *old = g_steal_pointer(new);
}

/* Options on the task and the damage vary a recipe. Its model and networks stay. */
static gboolean load_recipe(const BasinOptions *options, Request *request, GError **error) {
  BasinRecipe *recipe = &request->recipe;
  g_auto(BasinPlan) given = recipe->plan;
  recipe->plan = (BasinPlan){0};
  if (given.retrain || request->recover || request->networks != -1 || request->epochs != -1 ||
      options->patterns || options->weights || options->settings || options->lesions ||
      options->untrained || options->has_seed)
    return basin_usage_fail(error, _("Of a recipe’s sweep, only --task, --damage, --levels, "
                                     "--repeats and --by can be changed."));
  if (!check_counts(request, error))
    return FALSE;
  g_autoptr(GFile) file = g_file_new_for_path(options->operand);
  if (!basin_recipe_load(file, recipe, error))
    return FALSE;
  if (given.task || given.damage || given.levels || given.by || request->repeats > 0)
    g_clear_pointer(&recipe->fingerprint, g_free);
  replace(&recipe->plan.task, &given.task, g_free);
  replace(&recipe->plan.by, &given.by, g_free);
  replace(&recipe->plan.damage, &given.damage, (GDestroyNotify)g_strfreev);
  replace(&recipe->plan.levels, &given.levels, (GDestroyNotify)g_strfreev);
  if (request->repeats > 0)
    recipe->plan.repeats = request->repeats;
  return TRUE;
}

static gboolean parse_shard(const char *text, BasinSweepRun *run, GError **error) {
  g_auto(GStrv) parts = g_strsplit(text, "/", -1);
  guint64 index = 0, count = 0;
  if (g_strv_length(parts) != 2 ||
      !g_ascii_string_to_unsigned(parts[1], 10, 1, BASIN_MAX_SHARDS, &count, NULL) ||
      !g_ascii_string_to_unsigned(parts[0], 10, 1, count, &index, NULL))
    return basin_usage_fail(error, _("--shard takes I/N, with I from 1 to N, and N up to %d."),
                            BASIN_MAX_SHARDS);
  run->shard = index - 1;
  run->n_shards = count;
  return TRUE;
}

static void report(const BasinSweepProgress *progress, gpointer data) {
  g_autofree char *text = basin_sweep_progress_dup_text(progress);
  basin_print_progress("%s", text);
}

static gboolean parse(BasinOptions *options, Request *request, BasinSweepOutput *output,
                      GError **error) {
  BasinPlan *plan = &request->recipe.plan;
  const GOptionEntry own[] = {
      {"task", 0, 0, G_OPTION_ARG_FILENAME, &plan->task, N_("The task to score"), "NAME"},
      {"damage", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &plan->damage,
       N_("A kind of lesion, or cue-noise; may be repeated"), "KIND[@PLACE]"},
      {"levels", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &plan->levels,
       N_("The amounts of damage; once, or once for each --damage"), "FROM:TO:COUNT"},
      {"repeats", 0, 0, G_OPTION_ARG_INT, &request->repeats,
       N_("Lesions of each network at each level (10)"), "N"},
      {"networks", 0, 0, G_OPTION_ARG_INT, &request->networks,
       N_("Train this many networks first, from successive seeds"), "N"},
      {"by", 0, 0, G_OPTION_ARG_FILENAME, &plan->by, N_("Group the patterns by a tag"), "TAG"},
      {"recover", 0, 0, G_OPTION_ARG_NONE, &request->recover,
       N_("Retrain after --damage KIND=AMOUNT; the levels are epochs")},
      {"progress", 0, 0, G_OPTION_ARG_INT, &request->epochs,
       N_("Let the damage grow, and train for this long after each step"), "EPOCHS"},
      {"retrain", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &plan->retrain,
       N_("Retrain only on these patterns"), "TAG=VALUE"},
      {"shard", 0, 0, G_OPTION_ARG_FILENAME, &request->shard,
       N_("Run one part of N, for “merge” to join"), "I/N"},
      {NULL},
  };
  g_autofree GOptionEntry *entries = basin_sweep_output_dup_entries(output, own);
  if (!basin_options_parse(options, entries, error))
    return FALSE;
  if (!output->out)
    return basin_usage_fail(error, _("A sweep needs --out, the folder for its results."));
  if (request->shard && output->replace)
    return basin_usage_fail(error, _("A shard cannot --replace, which would delete the others."));
  g_autoptr(GFile) file = g_file_new_for_commandline_arg(options->operand);
  return basin_file_has_extension(file, BASIN_RECIPE_EXTENSION)
             ? load_recipe(options, request, error)
             : describe_recipe(options, request, error);
}

static gboolean run_sweep(BasinOptions *options, GError **error) {
  g_auto(Request) request = {.repeats = -1, .networks = -1, .epochs = -1};
  g_auto(BasinSweepOutput) output = {0};
  BasinSweepRun run = {.report = report};
  if (!parse(options, &request, &output, error) ||
      (request.shard && !parse_shard(request.shard, &run, error)))
    return FALSE;
  g_autoptr(GPtrArray) notes = g_ptr_array_new_with_free_func(g_free);
  g_autoptr(BasinSweep) sweep = basin_recipe_prepare(&request.recipe, notes, error);
  basin_print_notes(notes);
  if (!sweep || !basin_sweep_output_begin(&output, &request.recipe, sweep, error))
    return FALSE;
  run.threads = options->threads;
  run.cancellable = basin_catch_interrupt();
  if (!basin_sweep_folder_run(output.folder, &request.recipe, sweep, &run, error)) {
    if (g_cancellable_is_cancelled(run.cancellable))
      basin_print_message(_("Stopped. Run the same command again to go on from here."));
    return FALSE;
  }
  return request.shard ||
         basin_sweep_output_finish(&output, &request.recipe, sweep, options->threads, error);
}

const BasinCommand basin_command_sweep = {
    "sweep",
    N_("Score a task against growing damage, from a model or a recipe"),
    BASIN_TAKES_NETWORK | BASIN_TAKES_MANY_WEIGHTS,
    run_sweep,
};
