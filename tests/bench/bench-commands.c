/* The CPU time and peak memory of each command and figure, on models of three sizes.
 * Usage: bench-commands BASIN-CLI [COMMAND] */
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
    "export --replace --out copy.basinz",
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
    FIGURE "basins",
    FIGURE "course --unit hidden[1]",
    FIGURE "update --unit hidden[1]",
    FIGURE "weights --hinton",
};

/* For commands that take no model: a tiny input, one of the semantic model's size, and a vast one.
 */
static const char *const others[][3] = {
    {"import tiny.csv --replace --out i.basin", "import usual.csv --replace --out i.basin",
     "import vast.csv --replace --out i.basin"},
    {"import tiny.csv --replace --out i.basinz", "import usual.csv --replace --out i.basinz",
     "import vast.csv --replace --out i.basinz"},
    {"import tiny.csv", "import usual.csv", "import vast.csv"},
    {"import tiny-graded.csv", "import usual-graded.csv", "import vast-graded.csv"},
    {"merge tiny", "merge usual", "merge vast"},
#define CLEANUP(memory)                                                                            \
  {                                                                                                \
    "cleanup --memory " memory " --symbols 10 --dimensions 16",                                    \
        "cleanup --memory " memory " --symbols 1000 --dimensions 256",                             \
        "cleanup --memory " memory " --symbols 30000 --dimensions 1000"                            \
  }
    CLEANUP("ideal"),
    CLEANUP("linear"),
    CLEANUP("nef"),
    CLEANUP("mlp"),
    CLEANUP("aligned"),
    CLEANUP("spiking"),
};

static const char *cli;

/* The model may be NULL. */
static BasinCost run(const char *line, const char *model) {
  g_auto(GStrv) words = g_strsplit(line, " ", -1);
  g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
  g_strv_builder_add(builder, cli);
  g_strv_builder_addv(builder, (const char **)words);
  g_strv_builder_add_many(builder, model, NULL);
  g_auto(GStrv) command = g_strv_builder_end(builder);
  return basin_time_command((const char *const *)command, 1, 1, "output");
}

static void report(const char *line, const char *model) {
  const BasinCost cost = run(line, model);
  printf("%7.0f /%4.0f ", 1000 * cost.cpu_seconds, cost.peak_megabytes);
  (void)fflush(stdout);
}

static void write_table(const char *name, guint rows, guint columns, gboolean graded) {
  g_autofree char *path = g_strconcat(name, graded ? "-graded.csv" : ".csv", NULL);
  g_autoptr(GRand) random = g_rand_new_with_seed(1);
  FILE *file = g_fopen(path, "w");
  (void)fputs("name,category", file);
  for (guint column = 0; column < columns; column++)
    (void)fprintf(file, ",f%u", column);
  for (guint row = 0; row < rows; row++) {
    (void)fprintf(file, "\nitem %u,kind %u", row, row % 6);
    for (guint column = 0; column < columns; column++)
      (void)fprintf(file, graded ? ",0.%04d" : ",%d",
                    g_rand_int_range(random, 0, graded ? 10000 : 2));
  }
  (void)fclose(file);
}

static void prepare_others(const char *large) {
  const char *const names[] = {"tiny", "usual", "vast"}, *const models[] = {"necker", "semantic",
                                                                            large};
  const guint rows[] = {4, 48, 50000}, columns[] = {3, 216, 1000};
  const char *const sweeps[] = {"--levels 0:0.5:2 --repeats 2", "--levels 0:0.5:21 --repeats 200",
                                "--levels 0:0.5:3 --repeats 2"};
  for (gsize i = 0; i < G_N_ELEMENTS(names); i++) {
    write_table(names[i], rows[i], columns[i], FALSE);
    write_table(names[i], rows[i], columns[i] / 3, TRUE);
    for (guint shard = 1; shard <= 2; shard++) {
      g_autofree char *line = g_strdup_printf("sweep --damage sever %s --shard %u/2 --out %s",
                                              sweeps[i], shard, names[i]);
      run(line, models[i]);
    }
  }
}

int main(int argc, char **argv) {
  g_autofree char *program = g_canonicalize_filename(argv[1], NULL);
  cli = program;
  const char *wanted = argc > 2 ? argv[2] : "";
  g_autofree char *folder = g_dir_make_tmp("basin-bench-XXXXXX", NULL);
  if (!folder || g_chdir(folder) != 0)
    g_error("There is no folder to work in.");
  g_autofree char *large = basin_workload_save_large(folder);
  const char *const models[] = {"jets-and-sharks", "semantic", large};
  printf("CPU ms / MB, one core, on jets-and-sharks, semantic and 3.67 million links\n");
  for (gsize i = 0; i < G_N_ELEMENTS(commands); i++) {
    if (!g_str_has_prefix(commands[i], wanted))
      continue;
    for (gsize m = 0; m < G_N_ELEMENTS(models); m++)
      report(commands[i], models[m]);
    printf(" %s\n", commands[i]);
  }
  prepare_others(large);
  for (gsize i = 0; i < G_N_ELEMENTS(others); i++) {
    if (!g_str_has_prefix(others[i][0], wanted))
      continue;
    for (gsize size = 0; size < G_N_ELEMENTS(others[i]); size++)
      report(others[i][size], NULL);
    printf(" %s\n", others[i][2]);
  }
  basin_remove_folder(folder);
  return 0;
}
