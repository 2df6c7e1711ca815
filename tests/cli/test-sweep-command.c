#include <glib/gstdio.h>
#include <math.h>

#include "support/basin-test-cli.h"

#define SWEEP                                                                                      \
  "sweep categories --networks 3 --set epochs=40 --task naming --by domain "                       \
  "--damage ablate@visual --levels 0:0.8:3 --repeats 4"

static void run(const char *arguments) {
  g_free(basin_test_cli_output(basin_test_get_folder(), "%s", arguments));
}

static void expect_failure(const char *arguments, int status, const char *part) {
  g_autoptr(BasinTestRun) failed = basin_test_cli(basin_test_get_folder(), "%s", arguments);
  g_assert_cmpint(failed->status, ==, status);
  if (!strstr(failed->err, part))
    g_error("“%s” lacks “%s”", failed->err, part);
}

static BasinSheet *load_sheet(const char *name) {
  g_autoptr(GBytes) bytes = basin_test_dup_contents(name);
  g_autofree char *text = g_strndup(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
  return basin_test_sheet_new(text);
}

static const char *get_text(const BasinSheet *sheet, guint row, const char *heading) {
  return basin_sheet_get_text(sheet, row, basin_sheet_find_column(sheet, heading));
}

static void expect_same_results(const char *a, const char *b) {
  const char *names[] = {"trials.csv",   "summary.csv", "curves.csv", "differences.csv",
                         "networks.csv", "methods.txt", "figure.svg", "all.cases"};
  for (guint i = 0; i < G_N_ELEMENTS(names); i++) {
    g_autofree char *path_a = g_build_filename(a, names[i], NULL);
    g_autofree char *path_b = g_build_filename(b, names[i], NULL);
    g_autoptr(GBytes) bytes_a = basin_test_dup_contents(path_a);
    g_autoptr(GBytes) bytes_b = basin_test_dup_contents(path_b);
    if (!g_bytes_equal(bytes_a, bytes_b))
      g_error("%s and %s differ", path_a, path_b);
  }
}

/* Three values, with the t of two degrees of freedom from a table. */
static void expect_estimate(const BasinSheet *sheet, guint row, const double *values) {
  double mean = (values[0] + values[1] + values[2]) / 3, squares = 0;
  for (guint i = 0; i < 3; i++)
    squares += (values[i] - mean) * (values[i] - mean);
  double reach = 4.3026527 * sqrt(squares / 2 / 3);
  g_assert_cmpfloat(reach, >, 0);
  g_assert_cmpfloat_with_epsilon(basin_test_get_number(sheet, row, "mean"), mean, 1e-9);
  g_assert_cmpfloat_with_epsilon(basin_test_get_number(sheet, row, "low"), mean - reach, 1e-7);
  g_assert_cmpfloat_with_epsilon(basin_test_get_number(sheet, row, "high"), mean + reach, 1e-7);
  g_assert_cmpfloat(basin_test_get_number(sheet, row, "n"), ==, 3);
}

static void test_statistics_follow_from_trials(void) {
  run(SWEEP " --out a");
  g_autoptr(BasinSheet) trials = load_sheet("a/trials.csv");
  g_assert_cmpuint(basin_sheet_count_rows(trials), ==, 3 * 3 * 4 * 20);
  double living[3] = {0}, difference[3] = {0}, area[3] = {0};
  for (guint row = 0; row < basin_sheet_count_rows(trials); row++) {
    guint network = basin_test_get_number(trials, row, "network") - 1;
    gboolean middle = basin_test_get_number(trials, row, "level") == 0.4;
    gboolean alive = g_str_equal(get_text(trials, row, "group"), "living");
    double share = g_str_equal(get_text(trials, row, "outcome"), "correct") / 40.0;
    living[network] += middle && alive ? share : 0;
    difference[network] += !middle ? 0 : alive ? share : -share;
    area[network] += alive ? share * (middle ? 0.4 : 0.2) : 0;
  }
  g_autoptr(BasinSheet) summary = load_sheet("a/summary.csv");
  g_autoptr(BasinSheet) differences = load_sheet("a/differences.csv");
  g_autoptr(BasinSheet) curves = load_sheet("a/curves.csv");
  expect_estimate(summary, 8, living);
  expect_estimate(differences, 1, difference);
  expect_estimate(curves, 1, area);
}

static void test_same_bytes(void) {
  run(SWEEP " --threads 1 --out a");
  run(SWEEP " --threads 3 --out b");
  expect_same_results("a", "b");
  run("sweep a/recipe.basin-sweep --out c");
  expect_same_results("a", "c");

  run("train categories --set epochs=40 --seed 2 --out second.mat");
  g_autoptr(GBytes) alone = basin_test_dup_contents("second.mat");
  g_autoptr(GBytes) in_sweep = basin_test_dup_contents("a/networks/02.mat");
  g_assert_true(g_bytes_equal(alone, in_sweep));
}

static void test_varied_recipe(void) {
#define OTHER "--damage noise --levels 0:1:2 --repeats 2"
  run(SWEEP " --out a");
  run("sweep a/recipe.basin-sweep " OTHER " --out varied");
  run("sweep categories --networks 3 --set epochs=40 --task naming --by domain " OTHER " --out b");
  expect_same_results("b", "varied");

  run("sweep categories --weights a/networks --task naming --by domain " OTHER " --out folder");
  g_autoptr(GBytes) trained = basin_test_dup_contents("b/trials.csv");
  g_autoptr(GBytes) loaded = basin_test_dup_contents("folder/trials.csv");
  g_assert_true(g_bytes_equal(trained, loaded));
  expect_failure("sweep categories --weights b " OTHER " --out c", 1, "no .mat files");
  expect_failure("sweep a/recipe.basin-sweep --seed 2 --out c", 2, "can be changed");
}

static void test_typed_files(void) {
  g_autoptr(GFile) typed = basin_test_dup_file(
      "TYPED.BASIN-SWEEP",
      "[Sweep]\rmodel=categories \rdamage=sever; noise\rlevels=0:0.4:2  \rrepeats=1\rby=domain\r");
  g_autoptr(GFile) scores =
      basin_test_dup_file("scores.csv", "patient,total,correct\nAB,40,22\nTotal,40,22\n");
  run("sweep TYPED.BASIN-SWEEP --out typed");
  run("sweep categories --damage sever --damage noise --levels 0:0.4:2 --repeats 1 --by domain "
      "--out clean");
  expect_same_results("clean", "typed");

  run("sweep categories --damage sever --levels 0:0.4:2 --repeats 1 --patients scores.csv --out "
      "scored");
  g_autoptr(GBytes) overlay = basin_test_dup_contents("scored/overlay.csv");
  g_autofree char *text = g_strndup(g_bytes_get_data(overlay, NULL), g_bytes_get_size(overlay));
  g_assert_nonnull(strstr(text, "AB,"));
  g_assert_null(strstr(text, "Total"));

  g_autoptr(GFile) draft = basin_test_dup_file(
      "draft/recipe.basin-sweep", "[sweep]\nModel=categories\ndamage=sever\nlevels=0:0.4:2\n");
  expect_failure("sweep TYPED.BASIN-SWEEP --out draft", 1, "different sweep");
  run("sweep draft/recipe.basin-sweep --out draft");
  g_object_unref(basin_test_dup_file("w.basin-sweep", "[sweep]\nmodel=C:\\data\\\n"));
  expect_failure("sweep w.basin-sweep --out w", 1, "line 2: In a recipe, write a backslash as two");

  g_autoptr(GFile) slashed = basin_test_dup_file(
      "slashed.basin-sweep", "[sweep]\nmodel=categories\ndamage=sever\nlevels=0:0.4:2\nby=a\\d\n");
  expect_failure("sweep slashed.basin-sweep --out slashed", 1, "line 5");

  g_autoptr(GFile) twice = basin_test_dup_file(
      "twice.basin-sweep",
      "[sweep]\nmodel=categories\ndamage=sever\ndamage=noise\nlevels=0:0.4:2\n");
  expect_failure("sweep twice.basin-sweep --out twice", 1, "already sets “damage” in line 3");
}

static void test_shards(void) {
  run(SWEEP " --out whole");
  run(SWEEP " --shard 1/5 --out a");
  run(SWEEP " --shard 2/5 --out a");
  run(SWEEP " --shard 4/5 --out b");
  expect_failure("merge a b --out joined", 1, "3/5, 5/5");
  run(SWEEP " --shard 3/5 --seed 2 --out other");
  expect_failure("merge a b other --out joined", 1, "different sweep");
  run(SWEEP " --shard 3/5 --out b");
  run(SWEEP " --shard 5/5 --out a");
  run("merge a b --out joined");
  expect_same_results("whole", "joined");
}

static void test_resumes_after_kill(void) {
  const char *sweep = "sweep dyslexia --task reading --damage sever --levels 0:0.5:6 --repeats 400 "
                      "--by category --threads 1 --out";
  g_autofree char *whole = g_strconcat(sweep, " whole", NULL);
  g_autofree char *killed = g_strconcat(sweep, " killed", NULL);
  run(whole);
  g_autofree char *line = g_strconcat("cli ", killed, NULL);
  g_auto(GStrv) arguments = g_strsplit(line, " ", -1);
  g_free(arguments[0]);
  arguments[0] = g_strdup(basin_test_get_cli());
  g_autoptr(GSubprocessLauncher) launcher =
      g_subprocess_launcher_new(G_SUBPROCESS_FLAGS_STDOUT_SILENCE);
  g_subprocess_launcher_set_cwd(launcher, basin_test_get_folder());
  g_autoptr(GSubprocess) process =
      g_subprocess_launcher_spawnv(launcher, (const char *const *)arguments, NULL);
  g_autofree char *journal = g_build_filename(basin_test_get_folder(), "killed", "all.cases", NULL);
  GStatBuf status;
  while (g_stat(journal, &status) != 0 || status.st_size < 20000)
    g_usleep(200);
  g_subprocess_force_exit(process);
  g_subprocess_wait(process, NULL, NULL);

  /* As if the kill had come in the middle of a record. */
  g_autoptr(GBytes) all = basin_test_dup_contents("whole/all.cases");
  g_autoptr(GBytes) kept = basin_test_dup_contents("killed/all.cases");
  g_assert_cmpuint(g_bytes_get_size(kept), <, g_bytes_get_size(all));
  g_file_set_contents(journal, g_bytes_get_data(kept, NULL), g_bytes_get_size(kept) - 7, NULL);
  run(killed);
  expect_same_results("whole", "killed");
}

static void test_failed_network_is_shown(void) {
  run("train categories --set epochs=1 --out poor.mat");
  run("train categories --out good.mat");
  g_autoptr(BasinTestRun) result = basin_test_cli(
      basin_test_get_folder(),
      "sweep categories --weights good.mat --weights poor.mat --task naming --damage sever "
      "--levels 0:0:1 --out a");
  g_assert_nonnull(strstr(result->err, "1 network failed to learn"));
  g_assert_true(
      g_str_has_prefix(result->out, "level,group,outcome,mean,low,high,n\n0,all,correct,0.5,"));
  g_autoptr(BasinSheet) networks = load_sheet("a/networks.csv");
  g_assert_cmpstr(get_text(networks, 1, "learned"), ==, "no");

  run("train categories --set epochs=2 --out poor.mat");
  expect_failure("sweep a/recipe.basin-sweep --out b", 1, "changed after it ran");
}

static void test_refusals(void) {
#define SMALL "sweep dyslexia --task reading --out a "
  run(SMALL "--damage sever --levels 0:1:2");
  expect_failure(SMALL "--damage noise --levels 0:1:2", 1, "--replace");
  run(SMALL "--damage noise --levels 0:1:2 --replace");
  expect_failure(SMALL "--damage sever", 2, "--levels");
  expect_failure(SMALL "--damage sever --levels 0:1", 2, "FROM:TO:COUNT");
  expect_failure(SMALL "--damage sever=0.2 --levels 0:1:2", 2, "without one");
  expect_failure(SMALL "--damage sever=0.2 --recover --levels 0:10:4", 2, "whole numbers");
  expect_failure(SMALL "--damage sever --progress 1 --levels 1:0:4", 2, "less damage to more");
  expect_failure(SMALL "--damage sever --levels 0:1:2 --shard 0/2", 2, "I/N");
  expect_failure(SMALL "--damage sever --levels 0:1:2 --by colour", 1, "no tag “colour”");
  expect_failure(SMALL "--damage sever --levels 0:1:900 --repeats 9000", 1, "limits");
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/sweep/statistics", test_statistics_follow_from_trials);
  g_test_add_func("/sweep/same-bytes", test_same_bytes);
  g_test_add_func("/sweep/varied-recipe", test_varied_recipe);
  g_test_add_func("/sweep/typed-files", test_typed_files);
  g_test_add_func("/sweep/shards", test_shards);
  g_test_add_func("/sweep/resume", test_resumes_after_kill);
  g_test_add_func("/sweep/failed-network", test_failed_network_is_shown);
  g_test_add_func("/sweep/refusals", test_refusals);
  return g_test_run();
}
