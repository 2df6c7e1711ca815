/* Training and lesion speed, beside a peer if one is given.
 *
 * The peer is a command that answers `PEER jax MODEL WEIGHTS EPOCHS` with "squared_error E
 * ms_per_epoch T", and `PEER jax-lesions MODEL WEIGHTS FIRST COUNT` with "ms_per_lesion T". Both
 * times are its fastest, without start-up. */
#include <glib/gstdio.h>
#include <math.h>
#include <string.h>

#include "bench/basin-timed-command.h"
#include "bench/basin-workloads.h"
#include "formats/basin-project.h"
#include "network/basin-task.h"
#include "network/basin-trainer.h"
#include "numeric/basin-instruction-set.h"
#include "numeric/basin-workers.h"
#include "support/basin-test-bundled.h"

enum {
  TRIES = 3,
  SWEPT_NETWORKS = 20,
  SWEPT_LEVELS = 21,
  SWEPT_REPEATS = 10
};

static char *cli, *peer, *folder, *output;

static void ask_peer(const char *verb, const char *name, const char *counts, guint cores) {
  g_autofree char *stem = g_build_filename(folder, name, NULL);
  g_autofree char *quoted = g_shell_quote(stem);
  g_autofree char *line =
      g_strdup_printf("%s %s %s.basin %s.mat %s", peer, verb, quoted, quoted, counts);
  g_auto(GStrv) argv = NULL;
  g_shell_parse_argv(line, NULL, &argv, NULL);
  basin_time_command((const char *const *)argv, cores, 1, output);
}

static BasinProject *open_workload(const char *name) {
  g_autofree char *model = g_strdup_printf("%s/%s.basin", folder, name);
  g_autofree char *weights = g_strdup_printf("%s/%s.mat", folder, name);
  g_autoptr(GFile) model_file = g_file_new_for_path(model);
  g_autoptr(GFile) weights_file = g_file_new_for_path(weights);
  g_autoptr(GError) error = NULL;
  BasinProject *project = basin_test_open_project(model_file);
  if (!project->weights)
    project->weights = basin_weights_load(weights_file, project->model, NULL, &error);
  if (error)
    g_error("%s", error->message);
  return project;
}

/* The peer's own method: the fastest epoch. */
static double time_epochs(const BasinProject *project, guint epochs, guint threads,
                          double *squared) {
  g_autoptr(BasinTrainer) trainer =
      basin_trainer_new(&(BasinNetwork){project->model, project->weights}, project->patterns,
                        &(BasinProgress){.seed = 1}, threads, NULL);
  double fastest = INFINITY;
  for (guint epoch = 0; epoch < epochs; epoch++) {
    const gint64 started = g_get_monotonic_time();
    basin_trainer_advance(trainer, BASIN_REST_OF_EPOCH, NULL, NULL);
    fastest = MIN(fastest, (double)(g_get_monotonic_time() - started) / 1e3);
  }
  *squared = basin_trainer_get_progress(trainer)->last.squared;
  return fastest;
}

static void compare_training(const char *name, guint epochs, guint cores) {
  g_autoptr(BasinProject) project = open_workload(name);
  g_autofree char *model = g_strdup_printf("%s/%s.basin", folder, name);
  g_autofree char *start = g_strdup_printf("%s/%s.mat", folder, name);
  g_autofree char *trained = g_strconcat(output, ".mat", NULL);
  g_autofree char *setting = g_strdup_printf("epochs=%u", epochs);
  const char *const argv[] = {cli,     "train", model,   "--weights", start,
                              "--out", trained, "--set", setting,     NULL};
  const double whole = basin_time_command(argv, cores, TRIES, output).seconds;
  g_remove(trained);

  double squared = 0;
  const double fastest = time_epochs(project, epochs, cores, &squared);
  g_print("%-11s %5u %7u %9.2f %9.2f %11.6g", name, cores, epochs, 1e3 * whole / epochs, fastest,
          squared);
  if (peer) {
    ask_peer("jax", name, setting + strlen("epochs="), cores);
    const double theirs = basin_find_figure(output, "ms_per_epoch");
    g_print(" %9.2f %11.6g %6.2fx", theirs, basin_find_figure(output, "squared_error"),
            theirs / fastest);
  }
  g_print("\n");
}

/* A whole sweep, files and figure included, of 37 patterns of the hub. */
static void compare_lesions(guint cores) {
  g_autoptr(BasinProject) project = open_workload("hub-online");
  g_autoptr(BasinModel) model = basin_model_copy(project->model);
  g_autoptr(BasinPatternSet) patterns = basin_pattern_set_new();
  const guint first = basin_pattern_set_count(project->patterns) / 3;
  for (guint i = 0; i < 37; i++)
    basin_pattern_set_add(patterns,
                          basin_pattern_ref(basin_pattern_set_get(project->patterns, first + i)));
  BasinTask *task = basin_task_new("naming");
  task->pool = g_strdup(model->pools[0].name);
  g_ptr_array_add(model->tasks, task);

  g_autofree char *scratch = g_path_get_dirname(output);
  g_autofree char *path =
      basin_workload_save(&(BasinWorkload){model, patterns, project->weights}, scratch, "swept");
  g_autofree char *results = g_build_filename(scratch, "results", NULL);
  g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
  g_strv_builder_add_many(builder, cli, "sweep", path, "--task=naming", "--damage=sever",
                          "--levels=0.01:0.5:21", "--repeats=10", "--out", results, NULL);
  for (guint network = 0; network < SWEPT_NETWORKS; network++) {
    g_autofree char *weights = g_strdup_printf("%s/network-%u.mat", scratch, network);
    g_autoptr(GFile) file = g_file_new_for_path(weights);
    g_autoptr(BasinWeights) random = basin_weights_new_random(model, network);
    basin_weights_save(file, model, random, NULL);
    g_strv_builder_add_many(builder, "--weights", weights, NULL);
  }
  g_auto(GStrv) argv = g_strv_builder_end(builder);
  double whole = INFINITY;
  for (guint try = 0; try < TRIES; try++) {
    whole = fmin(whole, basin_time_command((const char *const *)argv, cores, 1, output).seconds);
    basin_remove_folder(results);
  }

  const double each = 1e3 * whole / (SWEPT_NETWORKS * SWEPT_LEVELS * SWEPT_REPEATS);
  g_print("%5u %9.2f %12.3f", cores, whole, each);
  if (peer) {
    g_autofree char *counts = g_strdup_printf("%u 37", first + 1);
    ask_peer("jax-lesions", "hub-online", counts, cores);
    const double theirs = basin_find_figure(output, "ms_per_lesion");
    g_print(" %9.3f %6.2fx", theirs, theirs / each);
  }
  g_print("\n");
}

static void write_workloads(void) {
  BasinWorkload workloads[] = {basin_workload_new_hub(1, 48, 1), basin_workload_new_hub(1, 48, 0),
                               basin_workload_new_reading(500, 3000)};
  const char *const names[] = {"hub-online", "hub-batch", "reading"};
  for (gsize i = 0; i < G_N_ELEMENTS(names); i++) {
    g_free(basin_workload_save(&workloads[i], folder, names[i]));
    basin_workload_clear(&workloads[i]);
  }
}

int main(int argc, char **argv) {
  const GOptionEntry options[] = {
      {"cli", 0, 0, G_OPTION_ARG_FILENAME, &cli, "basin-cli", "PROGRAM"},
      {"peer", 0, 0, G_OPTION_ARG_FILENAME, &peer, "The peer to compare with", "COMMAND"},
      {"workloads", 0, 0, G_OPTION_ARG_FILENAME, &folder,
       "Other hub-online, hub-batch and reading models, with .mat weights", "FOLDER"},
      {NULL},
  };
  g_autoptr(GOptionContext) context = g_option_context_new(NULL);
  g_option_context_add_main_entries(context, options, NULL);
  if (!g_option_context_parse(context, &argc, &argv, NULL) || !cli)
    g_error("%s", g_option_context_get_help(context, TRUE, NULL));
  if (peer && !*peer)
    peer = NULL;
  g_autofree char *scratch = g_dir_make_tmp("basin-bench-XXXXXX", NULL);
  output = g_build_filename(scratch, "output", NULL);
  if (!folder) {
    folder = scratch;
    write_workloads();
  }

  const guint all = basin_workers_count(0);
  g_print("Kernels: %s. Milliseconds per epoch: of the whole command, then the fastest.\n",
          basin_instruction_set_get_name(basin_instruction_set_get()));
  g_print("workload    cores  epochs   command   fastest  sq. error%s\n",
          peer ? "       peer   sq. error   ratio" : "");
  for (guint cores = 1; cores <= all; cores += MAX(all - 1, 1)) {
    compare_training("hub-online", 200, cores);
    compare_training("hub-batch", 200, cores);
    compare_training("reading", 8, cores);
  }
  g_print("\nA sweep of 4,200 lesions as a whole command.\ncores   seconds  ms a lesion%s\n",
          peer ? "      peer   ratio" : "");
  for (guint cores = 1; cores <= all; cores += MAX(all - 1, 1))
    compare_lesions(cores);
  basin_remove_folder(scratch);
  return 0;
}
