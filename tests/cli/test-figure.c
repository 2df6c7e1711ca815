#include "support/basin-test-cli.h"

static BasinSheet *draw_numbers(const char *options) {
  g_free(basin_test_cli_output(basin_test_get_folder(), "figure %s --out n.csv", options));
  g_autoptr(GBytes) bytes = basin_test_dup_contents("n.csv");
  g_autofree char *csv = g_strndup(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
  return basin_test_sheet_new(csv);
}

static void test_every_view(void) {
  static const char *const views[] = {"network",    "twin",           "difference", "unfolded",
                                      "backward",   "weight-changes", "weights",    "state-space",
                                      "similarity", "dendrogram",     "basins",     "nearest",
                                      "course",     "update"};
  static const char *const formats[][2] = {
      {"f.png", "\x89PNG"}, {"f.SVG", "<?xm"}, {"f.pdf", "%PDF"}};
  for (guint i = 0; i < G_N_ELEMENTS(views); i++) {
    const char *const *format = formats[i % 3];
    g_free(basin_test_cli_output(
        basin_test_get_folder(),
        "figure semantic --view %s --out %s --lesion sever=0.1 --unit 'name[robin]'", views[i],
        format[0]));
    g_autoptr(GBytes) bytes = basin_test_dup_contents(format[0]);
    g_assert_cmpuint(g_bytes_get_size(bytes), >, 5000);
    g_assert_cmpmem(g_bytes_get_data(bytes, NULL), 4, format[1], 4);
  }
}

static void test_numbers_are_settles(void) {
  g_autofree char *csv =
      basin_test_cli_output(NULL, "settle semantic --pattern 5 --every pattern --lesion noise=0.2");
  g_autoptr(BasinSheet) settled = basin_test_sheet_new(csv);
  g_autoptr(BasinSheet) drawn =
      draw_numbers("semantic --view network --pattern 5 --lesion noise=0.2");
  for (guint row = 0; row < 280; row++)
    g_assert_cmpfloat(basin_test_get_number(drawn, row, "activation"), ==,
                      basin_test_get_number(settled, row, "activation"));
}

/* A linear memory's output, less what its senders contribute in the same pass. */
static double find_bias(guint pattern) {
  g_autofree char *update =
      g_strdup_printf("linear --view update --unit 'output[1]' --pattern %u", pattern);
  g_autofree char *course =
      g_strdup_printf("linear --view course --unit 'output[1]' --pattern %u", pattern);
  g_autoptr(BasinSheet) senders = draw_numbers(update);
  g_autoptr(BasinSheet) states = draw_numbers(course);
  double rest = basin_test_get_number(states, 1, "activation");
  for (guint row = 0; row < 48; row++)
    rest -= basin_test_get_number(senders, row, "contribution");
  return rest;
}

static void test_feedforward_senders(void) {
  g_assert_cmpfloat_with_epsilon(find_bias(1), find_bias(4), 1e-5);
}

static void test_retrained_twin(void) {
  g_free(basin_test_cli_output(basin_test_get_folder(), "export semantic --out s.basinz"));
  g_free(basin_test_cli_output(basin_test_get_folder(),
                               "train s.basinz --lesion sever=0.3 --set epochs=1 --out r.basinz"));
  g_autoptr(BasinSheet) twins = draw_numbers("r.basinz --view twin");
  g_autoptr(BasinSheet) intact = draw_numbers("semantic --view network");
  for (guint row = 0; row < 280; row++)
    g_assert_cmpfloat(basin_test_get_number(twins, row, "activation"), ==,
                      basin_test_get_number(intact, row, "activation"));
}

static void test_threads_change_nothing(void) {
  for (guint threads = 1; threads <= 2; threads++)
    g_free(basin_test_cli_output(
        basin_test_get_folder(),
        "figure semantic --view basins --items 'cat, dog,car' --threads %u --out %u.pdf", threads,
        threads));
  g_autoptr(GBytes) one = basin_test_dup_contents("1.pdf");
  g_autoptr(GBytes) two = basin_test_dup_contents("2.pdf");
  g_assert_true(g_bytes_equal(one, two));
}

static void test_mistakes(void) {
  static const char *const mistakes[][2] = {
      {"--view network", "--out"},
      {"--view maze --out f.png", "state-space"},
      {"--view network --out f.jpg", ".png, .svg or .pdf"},
      {"--view network --out f.png --state 29", "0 to 28"},
      {"--view network --out f.png --size 10x10", "200 to 8000"},
      {"--view twin --out f.png", "--lesion"},
      {"--view update --out f.png --unit name", "POOL[NUMBER]"},
      {"--view weights --out f.png --projection name:name", "hidden:name"},
      {"--view basins --out f.png --items cat,dog,dodo", "dodo"},
  };
  for (guint i = 0; i < G_N_ELEMENTS(mistakes); i++) {
    g_autoptr(BasinTestRun) run =
        basin_test_cli(basin_test_get_folder(), "figure semantic %s", mistakes[i][0]);
    g_assert_cmpint(run->status, ==, 2);
    g_assert_nonnull(strstr(run->err, mistakes[i][1]));
  }
  g_autoptr(BasinTestRun) feedforward =
      basin_test_cli(basin_test_get_folder(), "figure symbols --view weight-changes --out f.png");
  g_assert_cmpint(feedforward->status, ==, 2);
  g_autoptr(GFile) picture = basin_test_dup_file("f.png", NULL);
  g_assert_false(g_file_query_exists(picture, NULL));
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/figure/every-view", test_every_view);
  g_test_add_func("/figure/numbers-are-settles", test_numbers_are_settles);
  g_test_add_func("/figure/threads-change-nothing", test_threads_change_nothing);
  g_test_add_func("/figure/feedforward-senders", test_feedforward_senders);
  g_test_add_func("/figure/retrained-twin", test_retrained_twin);
  g_test_add_func("/figure/mistakes", test_mistakes);
  return g_test_run();
}
