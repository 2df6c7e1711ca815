/* How whole commands fare on shapes that the engine was not tuned for, and as work grows. */
#include <glib/gstdio.h>
#include <math.h>

#include "bench/basin-timed-command.h"
#include "bench/basin-workloads.h"

/* Link-ticks to train for in each case: about a second's worth. */
#define WORK 3e10

static const char *cli;
static char *scratch, *output;

static void time_training(const char *name, BasinWorkload workload) {
  const BasinModel *model = workload.model;
  const guint n_patterns = basin_pattern_set_count(workload.patterns);
  double links = 0;
  for (guint i = 0; i < model->n_projections; i++)
    links += (double)basin_model_count_cells(model, i);
  const double per_epoch = links * basin_model_count_ticks(model) * n_patterns;
  const guint epochs = (guint)CLAMP(WORK / per_epoch, 2, 500);

  g_autofree char *path = basin_workload_save(&workload, scratch, "case");
  g_autofree char *trained = g_build_filename(scratch, "trained.mat", NULL);
  g_autofree char *setting = g_strdup_printf("epochs=%u", epochs);
  const char *const argv[] = {cli, "train", path, "--out", trained, "--set", setting, NULL};
  const BasinCost one = basin_time_command(argv, 1, 2, output),
                  all = basin_time_command(argv, 0, 2, output);
  g_print("%-28s %9.0f %8u %10.2f %10.2f %9.1f %6.0f\n", name, links, n_patterns,
          1e3 * one.seconds / epochs, 1e3 * all.seconds / epochs,
          1e12 * one.seconds / epochs / per_epoch, all.peak_megabytes);
  basin_workload_clear(&workload);
}

static BasinWorkload vary_hub(BasinAveraging averaging, BasinEventKind input, BasinOrder order,
                              guint ticks_per_interval, guint update_every) {
  BasinWorkload hub = basin_workload_new_hub(1, 48, update_every);
  hub.model->averaging = averaging;
  hub.model->training.order = order;
  basin_model_change_ticks_per_interval(hub.model, ticks_per_interval);
  for (guint i = 0; i < basin_pattern_set_count(hub.patterns); i++)
    basin_pattern_set_get(hub.patterns, i)->events[0].kind = input;
  return hub;
}

static double get_megabytes(const char *path) {
  GStatBuf status;
  return g_stat(path, &status) == 0 ? (double)status.st_size / 1e6 : NAN;
}

static void time_files(void) {
  g_auto(BasinWorkload) large = basin_workload_new_hub(1, 16000, 1);
  g_autofree char *path = basin_workload_save(&large, scratch, "large");
  g_autofree char *patterns = g_build_filename(scratch, "large.pat", NULL);
  const BasinCost reading =
      basin_time_command((const char *[]){cli, "settle", path, "--pattern=1", NULL}, 1, 3, output);
  g_print("\nreading %.0f MB of patterns: %.0f MB/s, in %.0f MB of memory\n",
          get_megabytes(patterns), get_megabytes(patterns) / reading.seconds,
          reading.peak_megabytes);

  g_auto(BasinWorkload) hub = basin_workload_new_hub(1, 144, 1);
  g_autofree char *hub_path = basin_workload_save(&hub, scratch, "hub");
  const BasinCost writing =
      basin_time_command((const char *[]){cli, "settle", hub_path, NULL}, 1, 3, output);
  g_print("settle writing %.0f MB: %.0f MB/s, in %.0f MB of memory\n", get_megabytes(output),
          get_megabytes(output) / writing.seconds, writing.peak_megabytes);
}

int main(int argc, char **argv) {
  if (argc < 2)
    g_error("usage: bench-scaling BASIN-CLI");
  cli = argv[1];
  scratch = g_dir_make_tmp("basin-bench-XXXXXX", NULL);
  output = g_build_filename(scratch, "output", NULL);
  const BasinAveraging net = BASIN_AVERAGING_NET_INPUT;
  const BasinOrder in_order = BASIN_ORDER_SEQUENTIAL;

  g_print("Whole commands: ms per epoch on one core and on all; ps per link, tick and pattern on "
          "one.\n");
  g_print("%-28s %9s %8s %10s %10s %9s %6s\n", "case", "links", "patterns", "one core", "all cores",
          "ps", "MB");
  time_training("hub, per pattern", basin_workload_new_hub(1, 48, 1));
  time_training("  2- to 4-unit pools", basin_workload_new_hub(0.03, 48, 1));
  time_training("  odd sizes", basin_workload_new_hub(1.09, 48, 1));
  time_training("  ten times the patterns", basin_workload_new_hub(1, 480, 1));
  time_training("  ten times the links", basin_workload_new_hub(sqrt(10), 48, 1));
  time_training("  100 ticks per interval", vary_hub(net, BASIN_EVENT_HARD, in_order, 100, 1));
  time_training("  activation averaging",
                vary_hub(BASIN_AVERAGING_ACTIVATION, BASIN_EVENT_HARD, in_order, 4, 1));
  time_training("  soft clamps", vary_hub(net, BASIN_EVENT_SOFT, in_order, 4, 1));
  time_training("hub, per epoch", basin_workload_new_hub(1, 48, 0));
  time_training("  clamps differ in a batch",
                vary_hub(net, BASIN_EVENT_HARD, BASIN_ORDER_PERMUTED, 4, 0));
  time_training("  ten times the patterns", basin_workload_new_hub(1, 480, 0));
  time_training("  ten times the links", basin_workload_new_hub(sqrt(10), 48, 0));
  time_training("  100 ticks per interval", vary_hub(net, BASIN_EVENT_HARD, in_order, 100, 0));
  time_training("reading", basin_workload_new_reading(500, 3000));
  time_training("  a 2,000-unit pool", basin_workload_new_reading(2000, 1000));
  time_files();
  basin_remove_folder(scratch);
  return 0;
}
