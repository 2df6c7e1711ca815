#include <math.h>
#include <signal.h>
#include <string.h>

#include "formats/workspace/basin-workspace.h"
#include "support/basin-test-cli.h"

/* One clamped unit drives one free unit, through a weight of 2 and a bias of -1. */
#define MODEL                                                                                      \
  "[model]\nintervals=2\nticks-per-interval=2\npatterns=p.pat\n"                                   \
  "[training]\nepochs=3\nlearning-rate=0.1\nmomentum=0.5\n"                                        \
  "[pool in]\nunits=1\nrole=input\n[pool out]\nunits=1\nrole=output\n[projection in -> out]\n"

static const char *set_up(void) {
  g_object_unref(basin_test_dup_file("m.basin", MODEL));
  g_object_unref(basin_test_dup_file("w.wt", "3\n1\n-1\n3\n2\n2\n"));
  g_object_unref(basin_test_dup_file(
      "p.pat", "=on\nH 1 2 in 1\nT 2 1 out 1\nend\noff\nH 1 2 in 0\nT 2 1 out 0\nend\n"));
  return basin_test_get_folder();
}

static BasinSheet *run_sheet(const char *arguments) {
  g_autofree char *csv = basin_test_cli_output(basin_test_get_folder(), "%s", arguments);
  return basin_test_sheet_new(csv);
}

static void run(const char *arguments) {
  g_free(basin_test_cli_output(basin_test_get_folder(), "%s", arguments));
}

static gboolean same_files(const char *a, const char *b) {
  g_autoptr(GBytes) x = basin_test_dup_contents(a), y = basin_test_dup_contents(b);
  return g_bytes_equal(x, y);
}

static void test_models(void) {
  g_autofree char *csv = basin_test_cli_output(NULL, "models");
  g_assert_true(g_str_has_prefix(csv, "name,kind,title\n"));
  g_assert_nonnull(strstr(csv, "\nsemantic,recurrent,"));
}

static void test_settle(void) {
  g_autofree char *csv = basin_test_cli_output(set_up(), "settle m.basin --weights w.wt");
  g_assert_true(g_str_has_prefix(
      csv, "pattern,name,state,pool,unit,net_input,activation,target\n1,'=on,0,in,1,"));
  g_autoptr(BasinSheet) sheet = basin_test_sheet_new(csv);
  g_assert_cmpuint(basin_sheet_count_rows(sheet), ==, 2 * 5 * 2);
  /* The net input halves its distance to 1 at each tick. */
  for (guint state = 0; state <= 4; state++) {
    g_assert_cmpfloat_with_epsilon(basin_test_get_number(sheet, 2 * state + 1, "net_input"),
                                   1 - 2 * pow(0.5, state), 1e-6);
    g_assert_cmpint(!isnan(basin_test_get_number(sheet, 2 * state + 1, "target")), ==, state > 2);
  }
  g_autoptr(BasinSheet) intervals =
      run_sheet("settle m.basin --weights w.wt --pattern off --every interval");
  g_assert_cmpuint(basin_sheet_count_rows(intervals), ==, 3 * 2);
  g_assert_cmpfloat(basin_test_get_number(intervals, 2, "state"), ==, 2);
  g_assert_cmpfloat(basin_test_get_number(intervals, 2, "pattern"), ==, 2);
  g_autoptr(BasinSheet) cut =
      run_sheet("settle m.basin --weights w.wt --every pattern --lesion sever=1");
  g_assert_cmpfloat(basin_test_get_number(cut, 1, "net_input"), ==, -1);
}

static double logistic(double x) {
  return 1 / (1 + exp(-x));
}

static void test_test(void) {
  set_up();
  g_autoptr(BasinSheet) sheet = run_sheet("test m.basin --weights w.wt");
  g_assert_cmpfloat_with_epsilon(basin_test_get_number(sheet, 1, "squared_error"),
                                 pow(logistic(-1), 2), 1e-6);
  g_assert_cmpstr(basin_sheet_get_text(sheet, 0, basin_sheet_find_column(sheet, "outcome")), ==,
                  "correct");
}

static void test_train_log(void) {
  set_up();
  run("train m.basin --weights w.wt --set order=sequential --out a.mat --log log.csv --every "
      "backtick");
  run("train m.basin --weights w.wt --set order=sequential --out b.mat");
  g_assert_true(same_files("a.mat", "b.mat"));
  g_autoptr(GBytes) bytes = basin_test_dup_contents("log.csv");
  g_autoptr(BasinSheet) log = basin_test_sheet_new(g_bytes_get_data(bytes, NULL));
  g_assert_cmpuint(basin_sheet_count_rows(log), ==, 3 * 2 * 5 * 2);
  g_assert_cmpfloat(basin_test_get_number(log, 1, "state"), ==, 4);
  g_assert_cmpfloat_with_epsilon(basin_test_get_number(log, 1, "delta"),
                                 0.5 * (1 - logistic(0.875)), 1e-6);
  g_assert_cmpfloat(basin_test_get_number(log, 59, "epoch"), ==, 3);
}

static void test_train_resumes(void) {
  set_up();
  run("train m.basin --seed 5 --set epochs=6 --out whole.mat --threads 1");
  run("train m.basin --seed 6 --set epochs=6 --out other.mat");
  run("train m.basin --seed 5 --out half.basinz");
  g_autoptr(BasinSheet) rest = run_sheet("train half.basinz --out resumed.mat");
  g_assert_cmpfloat(basin_test_get_number(rest, 0, "epoch"), ==, 4);
  g_assert_true(same_files("whole.mat", "resumed.mat"));
  g_assert_false(same_files("whole.mat", "other.mat"));
}

static void test_interrupt_keeps_weights(void) {
  g_autoptr(GSubprocessLauncher) launcher =
      g_subprocess_launcher_new(G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_SILENCE);
  g_subprocess_launcher_set_cwd(launcher, set_up());
  g_autoptr(GSubprocess) process = g_subprocess_launcher_spawn(
      launcher, NULL, basin_test_get_cli(), "train", "m.basin", "--set", "epochs=1e9", "--set",
      "update-every=epoch", "--out", "stopped.mat", NULL);
  g_autoptr(GDataInputStream) rows = g_data_input_stream_new(g_subprocess_get_stdout_pipe(process));
  guint lines = 0;
  for (char *line; (line = g_data_input_stream_read_line(rows, NULL, NULL, NULL)); g_free(line))
    if (++lines == 3)
      g_subprocess_send_signal(process, SIGINT);
  g_subprocess_wait(process, NULL, NULL);
  g_assert_cmpint(g_subprocess_get_exit_status(process), ==, 130);
  g_free(basin_test_cli_output(
      basin_test_get_folder(),
      "train m.basin --set epochs=%u --set update-every=epoch --out whole.mat", lines - 1));
  g_assert_true(same_files("stopped.mat", "whole.mat"));
}

static void test_statuses(void) {
  static const struct {
    const char *arguments;
    int status;
    const char *message;
  } cases[] = {
      {"", 2, "Usage"},
      {"fly", 2, "no command “fly”"},
      {"settle", 2, "needs a MODEL"},
      {"settle m.basin --fast", 2, "--fast"},
      {"settle m.basin --untrained --every day", 2, "--every cannot be “day”"},
      {"settle m.basin --untrained --seed -1", 2, "--seed takes"},
      {"train m.basin", 2, "needs --out"},
      {"train m.basin --out m.basin", 2, "--out takes"},
      {"train m.basin --out a.mat --set epoch=2", 2, "The nearest is “epochs”"},
      {"train m.basin --out none/a.mat", 1, "Its folder does not exist"},
      {"train m.basin --out a.mat --log a.mat", 2, "both write a.mat"},
      {"settle m.basin", 1, "has no trained weights"},
      {"settle nothing", 1, "neither a file nor a bundled model"},
      {"settle m.basin --untrained --pattern 3", 1, "from 1 to 2"},
      {"figure m.basin --untrained --view network --out f.png --pattern 0", 1, "from 1 to 2"},
      {"import pets.XLSX", 1, "Save the sheet as CSV"},
      {"settle m.basin --weights p.pat", 1, "seems to hold patterns"},
      {"test m.basin --untrained --patterns none.pat", 1, "none.pat"},
      {"test m.basin --untrained --lesion sever=0.5@nowhere", 1, "nowhere"},
  };
  for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(BasinTestRun) result = basin_test_cli(set_up(), "%s", cases[i].arguments);
    if (result->status != cases[i].status || !strstr(result->err, cases[i].message) || *result->out)
      g_error("“%s” gave %d: %s", cases[i].arguments, result->status, result->err);
  }
}

static void test_outputs_spare_other_work(void) {
  static const char *const refused[][2] = {
      {"train m.basin --out a.mat --log p.pat", "p.pat"},
      {"train m.basin --weights w.wt --out w.wt", "w.wt"},
      {"train m.basin --weights w.mat --lesion sever=0.5 --out ./w.mat", "w.mat"},
      {"train m.basin --out work.basinz", "work.basinz"},
      {"export m.basin --patterns-out link.pat", "p.pat"},
      {"export m.basin --weights w.mat --lesion sever=0.5 --weights-out w.mat", "w.mat"},
      {"figure m.basin --untrained --patterns t.csv --view network --out t.csv", "t.csv"},
      {"import t.csv --out m.basin", "m.basin"},
  };
  set_up();
  run("train m.basin --out w.mat");
  run("train m.basin --seed 2 --out work.basinz");
  run("export m.basin --patterns-out t.csv");
  g_autoptr(GFile) link = basin_test_dup_file("link.pat", NULL);
  g_assert_true(g_file_make_symbolic_link(link, "p.pat", NULL, NULL));
  for (guint i = 0; i < G_N_ELEMENTS(refused); i++) {
    g_autoptr(GBytes) before = basin_test_dup_contents(refused[i][1]);
    g_autoptr(BasinTestRun) result = basin_test_cli(basin_test_get_folder(), "%s", refused[i][0]);
    g_autoptr(GBytes) after = basin_test_dup_contents(refused[i][1]);
    if (result->status != 1 || !strstr(result->err, "--replace") || !g_bytes_equal(before, after))
      g_error("“%s” gave %d: %s", refused[i][0], result->status, result->err);
  }
  run("train m.basin --weights w.mat --out w.mat");
  run("train work.basinz --out work.basinz");
  run("train m.basin --out work.basinz --replace");
}

/* The second output is nearer 0 than 1, and yet no other pattern's target is as near as its own. */
static void test_near_miss_names_its_units(void) {
  g_object_unref(basin_test_dup_file("n.basin",
                                     "[model]\npatterns=n.pat\nweights=n.wt\n[pool "
                                     "out]\nunits=3\nrole=output\nlabels=fur;tail;wings\n"));
  g_object_unref(basin_test_dup_file("n.pat", "cat\nT 5 1 out 1 1 0\nend\n"));
  g_object_unref(basin_test_dup_file("n.wt", "2\n1\n5\n-0.1\n-5\n"));
  g_autofree char *csv = basin_test_cli_output(basin_test_get_folder(), "test n.basin");
  g_assert_nonnull(strstr(csv, ",cat,cat,"));
  g_assert_true(g_str_has_suffix(csv, ",error,− tail\n"));
}

static void test_import_memory(void) {
  g_object_unref(basin_test_dup_file("t.csv", "name,a,b\nx,3,-1\ny,-2,5\nTotal,1,4\n"));
  run("import t.csv --kind linear --out t.basin");
  run("train t.basin --out t.mat");
  g_autoptr(BasinSheet) answers = run_sheet("test t.basin --weights t.mat");
  g_assert_cmpuint(basin_sheet_count_rows(answers), ==, 2);
  g_assert_cmpfloat(basin_test_get_number(answers, 1, "squared_error"), <, 1e-6);
}

static void test_import(void) {
  g_object_unref(
      basin_test_dup_file("t.csv", "name,a,b,xor\nw,0,0,0\nx,0,1,1\ny,1,0,1\nz,1,1,0\n"));
  g_autoptr(BasinSheet) preview =
      run_sheet("import t.csv --column a..b=input:bits --column 4=output:odd --out t.basin");
  g_assert_cmpstr(basin_sheet_get_text(preview, 2, basin_sheet_find_column(preview, "pool")), ==,
                  "bits");
  run("train t.basin --out t.mat");
  g_autoptr(BasinSheet) answers = run_sheet("test t.basin --weights t.mat");
  for (guint row = 0; row < 4; row++)
    g_assert_cmpfloat(basin_test_get_number(answers, row, "squared_error"), <, 0.1);
}

static void test_import_tidies_tags(void) {
  g_object_unref(
      basin_test_dup_file("t.csv", "name,kind,legs,fur\ncat,mammal,4,1\nbat,Mammal,2,0\n"));
  g_autoptr(BasinTestRun) result =
      basin_test_cli(basin_test_get_folder(), "import t.csv --out t.basin");
  g_assert_nonnull(strstr(result->err, "does not learn: legs."));
  g_autoptr(GBytes) tags = basin_test_dup_contents("t-tags.csv");
  g_assert_nonnull(strstr(g_bytes_get_data(tags, NULL), "bat,name,mammal,2"));
}

static void test_import_names_items(void) {
  g_object_unref(
      basin_test_dup_file("t.csv", "name,fur,wings,barks\ncat,1,0,0\ndog,1,0,1\nhen,0,1,0\n"));
  g_autoptr(BasinSheet) preview = run_sheet("import t.csv --out t.basin");
  g_assert_cmpstr(basin_sheet_get_text(preview, 0, basin_sheet_find_column(preview, "pool")), ==,
                  "name");
  g_autoptr(BasinSheet) answers = run_sheet("test t.basin --untrained --task naming");
  g_assert_cmpstr(basin_sheet_get_text(answers, 0, basin_sheet_find_column(answers, "expected")),
                  ==, "cat");
  g_autofree char *own = basin_test_cli_output(basin_test_get_folder(), "test t.basin --untrained");
  g_autofree char *again =
      basin_test_cli_output(basin_test_get_folder(), "test t.basin --untrained --patterns t.csv");
  g_assert_cmpstr(again, ==, own);
}

static void test_train_keeps_checkpoints(void) {
  set_up();
  run("train m.basin --set epochs=3 --out t.basinz");
  g_autoptr(GFile) file = basin_test_dup_file("t.basinz", NULL);
  g_autoptr(BasinDocument) document = basin_workspace_open(file, NULL, NULL, NULL);
  const BasinWeightSet *set = basin_document_get_weight_set(document);
  g_assert_cmpuint(set->curve->len, ==, 3);
  g_assert_cmpuint(set->checkpoints->len, ==, 4);
  g_assert_true(basin_weights_equal(g_array_index(set->checkpoints, BasinCheckpoint, 3).weights,
                                    set->weights));
}

static char *dup_results(const char *folder) {
  g_free(basin_test_cli_output(
      folder, "train m.basin --set learning-rate=0.25 --lesion scale=0.5 --out é.basinz"));
  g_free(basin_test_cli_output(folder, "export é.basinz --out 'é 2.basin' --patterns-out é.csv"));
  return basin_test_cli_output(folder, "settle 'é 2.basin' --patterns é.csv");
}

static void test_german_and_odd_folders(void) {
  const char *plain = set_up();
  g_autofree char *locale = g_build_filename(plain, "de_DE.UTF-8", NULL);
  g_autoptr(BasinTestRun) made = basin_test_spawn(
      NULL, (const char *[]){"sh", "-c", "localedef -i de_DE -f UTF-8 \"$0\"", locale, NULL});
  if (made->status != 0) {
    g_test_skip("The German locale's sources are not installed");
    return;
  }
  g_autofree char *odd = g_build_filename(plain, "Übung 1 (100% #é)", NULL);
  g_object_unref(basin_test_dup_file("Übung 1 (100% #é)/m.basin", MODEL));
  g_autoptr(GBytes) patterns = basin_test_dup_contents("p.pat");
  g_object_unref(basin_test_dup_file("Übung 1 (100% #é)/p.pat", g_bytes_get_data(patterns, NULL)));

  g_setenv("LC_ALL", "C", TRUE);
  g_autofree char *expected = dup_results(plain);
  /* The C library leaks its copy of LOCPATH. */
  g_setenv("LSAN_OPTIONS", "detect_leaks=0", TRUE);
  g_setenv("LOCPATH", plain, TRUE);
  g_setenv("LC_ALL", "de_DE.UTF-8", TRUE);
  g_autoptr(BasinTestRun) point =
      basin_test_spawn(NULL, (const char *[]){"locale", "decimal_point", NULL});
  g_assert_cmpstr(point->out, ==, ",\n");
  g_autofree char *found = dup_results(odd);
  g_assert_cmpstr(found, ==, expected);
  g_assert_true(same_files("é.basinz", "Übung 1 (100% #é)/é.basinz"));
  g_unsetenv("LC_ALL");
  g_unsetenv("LOCPATH");
  g_unsetenv("LSAN_OPTIONS");
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/commands/models", test_models);
  g_test_add_func("/commands/settle", test_settle);
  g_test_add_func("/commands/test", test_test);
  g_test_add_func("/commands/train-log", test_train_log);
  g_test_add_func("/commands/train-resumes", test_train_resumes);
  g_test_add_func("/commands/interrupt-keeps-weights", test_interrupt_keeps_weights);
  g_test_add_func("/commands/statuses", test_statuses);
  g_test_add_func("/commands/outputs-spare-other-work", test_outputs_spare_other_work);
  g_test_add_func("/commands/near-miss-names-its-units", test_near_miss_names_its_units);
  g_test_add_func("/commands/import-memory", test_import_memory);
  g_test_add_func("/commands/import", test_import);
  g_test_add_func("/commands/import-tidies-tags", test_import_tidies_tags);
  g_test_add_func("/commands/import-names-items", test_import_names_items);
  g_test_add_func("/commands/train-keeps-checkpoints", test_train_keeps_checkpoints);
  g_test_add_func("/commands/german-and-odd-folders", test_german_and_odd_folders);
  return g_test_run();
}
