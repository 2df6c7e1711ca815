/* The memories as basin-cli's users meet them. */
#include "support/basin-test-cli.h"

#include <string.h>

#include "analysis/tasks/basin-answers.h"
#include "memory/basin-symbols.h"
#include "support/basin-test-bundled.h"

static BasinSheet *run(const char *arguments) {
  g_autofree char *csv = basin_test_cli_output(basin_test_get_folder(), "%s", arguments);
  return basin_test_sheet_new(csv);
}

static void write_file(const char *name, const char *text) {
  g_object_unref(basin_test_dup_file(name, text));
}

static guint count_correct(const char *arguments) {
  g_autofree char *csv = basin_test_cli_output(basin_test_get_folder(), "test %s", arguments);
  g_auto(GStrv) pieces = g_strsplit(csv, ",correct,\n", -1);
  return g_strv_length(pieces) - 1;
}

static void expect_refusal(const char *arguments, int status, const char *part) {
  g_autoptr(BasinTestRun) result = basin_test_cli(basin_test_get_folder(), "%s", arguments);
  g_assert_cmpint(result->status, ==, status);
  g_assert_cmpstr(result->out, ==, "");
  if (!strstr(result->err, part))
    g_error("“%s” is not in “%s”", part, result->err);
}

static void test_cleanup(void) {
  const char *sizes = "--memory ideal,aligned,spiking --symbols 200 --dimensions 256 --noise 0,3";
  g_autofree char *one = basin_test_cli_output(NULL, "cleanup %s --probes 50 --threads 1", sizes);
  g_autofree char *two = basin_test_cli_output(NULL, "cleanup %s --probes 50 --threads 2", sizes);
  g_assert_cmpstr(one, ==, two);
  g_assert_true(
      g_str_has_prefix(one, "memory,symbols,dimensions,noise,cosine,correct\nideal,200,256,0,"));
  g_autoptr(BasinSheet) sheet = basin_test_sheet_new(one);
  g_assert_cmpuint(basin_sheet_count_rows(sheet), ==, 6);
  for (guint row = 0; row < 6; row++) {
    g_assert_cmpfloat(basin_test_get_number(sheet, row, "cosine"), >, 0.99);
    g_assert_cmpfloat(basin_test_get_number(sheet, row, "correct"), ==, 1);
  }
}

static void test_silence_scores_nothing(void) {
  g_autoptr(BasinSheet) sheet =
      run("cleanup --memory aligned --symbols 1 --lesion ablate=1 --probes 5");
  g_assert_cmpfloat(basin_test_get_number(sheet, 0, "cosine"), ==, 0);
  g_assert_cmpfloat(basin_test_get_number(sheet, 0, "correct"), ==, 0);
}

static void test_cleanup_refusals(void) {
  expect_refusal("cleanup --memory ideal --symbols 10,400000000 --dimensions 100000", 1,
                 "need 160.");
  expect_refusal("cleanup --memory hopfield", 2, "aligned");
  expect_refusal("cleanup --symbols 10,000", 2, "write 10000");
  expect_refusal("cleanup --dimensions 0", 2, "--dimensions");
  expect_refusal("cleanup --threshold 1", 2, "--threshold");
}

static void test_bundled(void) {
  static const struct {
    const char *name;
    guint least;
  } models[] = {{"linear", 24},  {"mlp", 24},     {"five-points", 10},
                {"nef", 10},     {"ideal", 22},   {"cleanup", 23},
                {"symbols", 24}, {"spiking", 24}, {"tangent-prop", 27}};
  for (gsize i = 0; i < G_N_ELEMENTS(models); i++) {
    g_test_message("%s", models[i].name);
    g_assert_cmpuint(count_correct(models[i].name), >=, models[i].least);
    g_autofree char *lesioned = g_strconcat(models[i].name, " --lesion sever=1", NULL);
    g_assert_cmpuint(count_correct(lesioned), <=, 3);
  }
}

static double sum_errors(const char *arguments) {
  g_autoptr(BasinSheet) sheet = run(arguments);
  double sum = 0;
  for (guint row = 0; row < basin_sheet_count_rows(sheet); row++)
    sum += basin_test_get_number(sheet, row, "squared_error");
  return sum;
}

/* The moved pictures have frequency 0, so neither network has learned them. */
static void test_tangent_prop_on_pictures(void) {
  basin_sheet_free(run("train tangent-prop --out with.mat"));
  basin_sheet_free(run("train tangent-prop --set tangents=none --out without.mat"));
  g_assert_cmpfloat(sum_errors("test tangent-prop --weights with.mat"), <,
                    0.75 * sum_errors("test tangent-prop --weights without.mat"));
}

static void write_model(const char *kind, const char *extra, guint outputs) {
  const gboolean direct = g_str_equal(kind, "linear");
  g_autofree char *text =
      g_strdup_printf("[model]\nkind=%s\npatterns=items.csv\n%s[pool cue]\nunits=4\nrole=input\n"
                      "[pool output]\nunits=%u\nrole=output\n%s",
                      kind, extra, outputs,
                      direct ? "[projection cue -> output]\n"
                             : "[pool hidden]\nunits=40\nrole=hidden\n[projection cue -> hidden]\n"
                               "[projection hidden -> output]\n");
  write_file("own.basin", text);
}

static void test_own_patterns(gconstpointer kind) {
  write_file("items.csv", "name,a,b,c,d\nfirst,1,1,0,0\nsecond,0,1,1,0\nthird,1,0,1,1\n");
  write_model(kind, "", 4);
  basin_sheet_free(run("train own.basin --out own.mat"));
  g_assert_cmpuint(count_correct("own.basin --weights own.mat"), ==, 3);

  write_file("items.csv", "name,a,b,c,d,x,y\nfirst,1,1,0,0,1,-1\nsecond,0,1,1,0,-1,1\n");
  write_model(kind, "", 2);
  basin_sheet_free(run("train own.basin --out own.mat"));
  g_assert_cmpuint(count_correct("own.basin --weights own.mat"), ==, 2);
}

/* In a recurrent network's .pat file, a negative target means none. */
static void test_negative_targets(void) {
  write_model("linear", "", 2);
  write_file("own.pat", "only\nH 1 1 cue 1 0 0 0\nT 1 1 output -3 4\nend\n");
  g_assert_cmpfloat(sum_errors("test own.basin --patterns own.pat --untrained"), ==, 25);
}

static void test_saved_work(void) {
  basin_sheet_free(run("train symbols --set threshold=0.3 --out strict.mat"));
  g_free(basin_test_cli_output(
      basin_test_get_folder(),
      "export symbols --weights strict.mat --lesion sever=0.2 --out a.basinz"));
  g_autofree char *saved = basin_test_cli_output(basin_test_get_folder(), "test a.basinz");
  g_autofree char *direct = basin_test_cli_output(
      basin_test_get_folder(), "test symbols --weights strict.mat --lesion sever=0.2");
  g_assert_cmpstr(saved, ==, direct);
  g_assert_cmpfloat(sum_errors("test symbols --weights strict.mat"), !=,
                    sum_errors("test symbols"));
}

static void test_model_refusals(void) {
  write_model("linear", "[training]\nmomentum=0.9\n", 4);
  expect_refusal("train own.basin --out own.mat", 1, "no key “momentum”");
  write_model("nef", "[projection output -> cue]\n", 4);
  expect_refusal("train own.basin --out own.mat", 1, "exactly an input pool");
  expect_refusal("train nef --set distortion=shifts --out own.mat", 1, "columns");
}

/* Their weights are stored by symbol, and the output's are the input's turned over. */
static void test_shared_views(void) {
  static const char *const views[] = {
      "weights",
      "unfolded",
      "state-space",
      "twin --lesion noise=0.02",
      "nearest",
      "update --unit neurons[1000]",
      "update --unit output[256]",
      "network --show incoming --unit output[256]",
      "network --show outgoing --unit neurons[1000]",
  };
  for (gsize i = 0; i < G_N_ELEMENTS(views); i++) {
    g_free(basin_test_cli_output(basin_test_get_folder(), "figure spiking --out a.png --view %s",
                                 views[i]));
    g_autoptr(GBytes) picture = basin_test_dup_contents("a.png");
    g_assert_cmpuint(g_bytes_get_size(picture), >, 5000);
  }
}

/* The cue is the 90th symbol, which no pattern has as its target. */
static void test_symbol_outside_the_patterns(gconstpointer name) {
  g_autoptr(BasinProject) project = basin_test_open_bundled(name);
  const BasinModel *model = project->model;
  const BasinProjectionWeights *symbols =
      &project->weights->projections[basin_memory_get_parts(model).encoders];
  g_autoptr(BasinArray) cue = basin_symbols_dup(symbols, 89);
  g_autoptr(BasinArray) cat = basin_symbols_dup(symbols, 0);
  g_autoptr(BasinPatternSet) patterns = basin_pattern_set_new();
  BasinPattern *pattern = basin_pattern_new("cat", 0);
  basin_pattern_add_query(pattern, model, model->intervals - 1, cue->values, cat->values);
  basin_pattern_set_add(patterns, pattern);
  g_autoptr(BasinAnswers) answers = basin_answers_new(
      &(BasinNetwork){model, project->weights}, patterns, model->tasks->pdata[0], 1, NULL, NULL);
  g_assert_cmpstr(answers->answers[0].response, ==, "s90");
  g_assert_cmpstr(answers->answers[0].outcome, ==, "error");
  g_assert_cmpfloat(answers->answers[0].strength, >, 0.99);
}

static void test_cleanup_figure(void) {
  basin_sheet_free(
      run("cleanup --memory ideal,aligned --symbols 50 --noise 2,8,4 --probes 20 --figure a.svg"));
  basin_sheet_free(
      run("cleanup --memory aligned,ideal --symbols 50 --noise 8,4,2 --probes 20 --figure b.svg"));
  basin_sheet_free(
      run("cleanup --memory aligned --symbols 50 --noise 2,4,8 --probes 20 --figure c.svg"));
  g_autoptr(GBytes) both = basin_test_dup_contents("a.svg");
  g_autoptr(GBytes) reordered = basin_test_dup_contents("b.svg");
  g_autoptr(GBytes) one = basin_test_dup_contents("c.svg");
  g_assert_true(g_bytes_equal(both, reordered));
  g_assert_cmpuint(g_bytes_get_size(one), <, g_bytes_get_size(both));
  expect_refusal("cleanup --symbols 10,20 --noise 1,2 --figure d.png", 2, "one of --symbols");
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/cleanup/table", test_cleanup);
  g_test_add_func("/cleanup/figure", test_cleanup_figure);
  g_test_add_func("/cleanup/silence", test_silence_scores_nothing);
  g_test_add_func("/cleanup/refusals", test_cleanup_refusals);
  g_test_add_func("/models/bundled", test_bundled);
  g_test_add_func("/models/tangent-prop-on-pictures", test_tangent_prop_on_pictures);
  g_test_add_func("/models/negative-targets", test_negative_targets);
  g_test_add_func("/models/saved-work", test_saved_work);
  g_test_add_func("/models/refusals", test_model_refusals);
  g_test_add_func("/models/shared-views", test_shared_views);
  g_test_add_data_func("/models/other-symbol/ideal", "ideal", test_symbol_outside_the_patterns);
  g_test_add_data_func("/models/other-symbol/rates", "symbols", test_symbol_outside_the_patterns);
  g_test_add_data_func("/models/other-symbol/spikes", "spiking", test_symbol_outside_the_patterns);
  static const char *const kinds[] = {"linear", "mlp", "nef", "ideal", "cleanup", "spiking"};
  for (gsize i = 0; i < G_N_ELEMENTS(kinds); i++) {
    g_autofree char *path = g_strconcat("/own-patterns/", kinds[i], NULL);
    g_test_add_data_func(path, kinds[i], test_own_patterns);
  }
  return g_test_run();
}
