/* The CPU time and peak memory of each command and figure, on models of three sizes.
 * Usage: bench-commands BASIN-CLI */
#include <glib/gstdio.h>
#include <stdio.h>

#include "basin-timed-command.h"
#include "basin-workloads.h"

#define FIGURE "figure --out view.png --lesion sever=0.1 --view "

static const char *const commands[] = {
    "train --set epochs=1 --out trained.mat",
    "settle --pattern 1",
    "settle --every pattern",
    "test",
    "export --out copy.basinz",
    "export --patterns-out patterns.csv",
    "export --weights-out weights.csv",
    "sweep --damage sever --levels 0:0.2:2 --repeats 1 --replace --out sweep",
    FIGURE "network",
    FIGURE "twin",
    FIGURE "difference",
    FIGURE "unfolded",
    FIGURE "backward",
    FIGURE "weight-changes",
    FIGURE "weights",
    FIGURE "state-space",
    FIGURE "similarity",
    FIGURE "dendrogram",
    FIGURE "nearest",
};

int main(int argc, char **argv) {
  g_autofree char *cli = g_canonicalize_filename(argv[1], NULL);
  g_autofree char *folder = g_dir_make_tmp("basin-bench-XXXXXX", NULL);
  if (!folder || g_chdir(folder) != 0)
    g_error("There is no folder to work in.");
  g_autofree char *large = basin_workload_save_large(folder);
  const char *const models[] = {"necker", "semantic", large};
  printf("CPU ms / MB, one core, on necker, semantic and 3.67 million links\n");
  for (gsize i = 0; i < G_N_ELEMENTS(commands); i++) {
    for (gsize m = 0; m < G_N_ELEMENTS(models); m++) {
      g_auto(GStrv) words = g_strsplit(commands[i], " ", -1);
      g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
      g_strv_builder_add(builder, cli);
      g_strv_builder_addv(builder, (const char **)words);
      g_strv_builder_add_many(builder, models[m], NULL);
      g_auto(GStrv) command = g_strv_builder_end(builder);
      const BasinCost cost = basin_time_command((const char *const *)command, 1, 1, "output");
      printf("%7.0f /%4.0f ", 1000 * cost.cpu_seconds, cost.peak_megabytes);
    }
    printf(" %s\n", commands[i]);
    (void)fflush(stdout);
  }
  basin_remove_folder(folder);
  return 0;
}
