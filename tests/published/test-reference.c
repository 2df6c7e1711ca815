/* The command line against the float64 reference, on networks that use every rule at once. */
#include <math.h>

#include "support/basin-test-cli.h"

#define TOLERANCE 1e-4

static const char *const workloads[] = {"mixed-net-input-squared", "mixed-net-input-cross-entropy",
                                        "mixed-activation-squared",
                                        "mixed-activation-cross-entropy"};

/* The distribution's Python comes first, since it has the distribution's numpy. */
static char *run_python(const char *script, const char *arguments) {
  g_autofree char *quoted = g_shell_quote(script);
  g_autofree char *line =
      g_strdup_printf("PATH=/usr/bin:$PATH python3 -B %s %s", quoted, arguments);
  g_autoptr(BasinTestRun) run =
      basin_test_spawn(basin_test_get_folder(), (const char *[]){"sh", "-c", line, NULL});
  if (run->status != 0)
    g_error("%s failed: %s", line, run->err);
  return g_steal_pointer(&run->out);
}

static void assert_same_table(const char *found_csv, const char *expected_csv) {
  g_autoptr(BasinSheet) found = basin_test_sheet_new(found_csv);
  g_autoptr(BasinSheet) expected = basin_test_sheet_new(expected_csv);
  g_assert_cmpuint(basin_sheet_count_rows(found), ==, basin_sheet_count_rows(expected));
  g_assert_cmpuint(basin_sheet_count_rows(found), >=, 5);
  for (guint column = 0; column < basin_sheet_count_columns(expected); column++) {
    g_assert_cmpstr(basin_sheet_get_heading(found, column), ==,
                    basin_sheet_get_heading(expected, column));
    for (guint row = 0; row < basin_sheet_count_rows(expected); row++) {
      double x, y;
      if (basin_sheet_get_number(found, row, column, &x, NULL) &&
          basin_sheet_get_number(expected, row, column, &y, NULL) && !isnan(y))
        g_assert_cmpfloat_with_epsilon(x, y, TOLERANCE);
      else
        g_assert_cmpstr(basin_sheet_get_text(found, row, column), ==,
                        basin_sheet_get_text(expected, row, column));
    }
  }
}

static char *dup_links(const char *name, const char *weights) {
  g_free(basin_test_cli_output(basin_test_get_folder(),
                               "export %s.basin --weights %s --weights-out w.csv", name, weights));
  g_autoptr(GBytes) bytes = basin_test_dup_contents("w.csv");
  return g_strdup(g_bytes_get_data(bytes, NULL));
}

static void compare(const char *reference, const char *name) {
  const char *folder = basin_test_get_folder();
  g_autofree char *training = g_strdup_printf("train %s.basin %s.mat theirs.mat 5", name, name);
  g_autofree char *their_errors = run_python(reference, training);
  g_autofree char *our_errors = basin_test_cli_output(
      folder, "train %s.basin --weights %s.mat --set epochs=5 --out ours.mat", name, name);
  assert_same_table(our_errors, their_errors);
  g_autofree char *our_links = dup_links(name, "ours.mat");
  g_autofree char *their_links = dup_links(name, "theirs.mat");
  assert_same_table(our_links, their_links);

  /* From our file, which shows that scipy reads it. */
  g_autofree char *settling = g_strdup_printf("settle %s.basin ours.mat", name);
  g_autofree char *their_states = run_python(reference, settling);
  g_autofree char *our_states =
      basin_test_cli_output(folder, "settle %s.basin --weights ours.mat", name);
  assert_same_table(our_states, their_states);
}

static void test_mixed_workloads(void) {
  g_autofree char *writer = basin_test_dup_shared("reference/workloads.py");
  g_autofree char *reference = writer ? basin_test_dup_shared("reference/recurrent.py") : NULL;
  if (!reference)
    return;
  g_free(run_python(writer, "."));
  for (guint i = 0; i < G_N_ELEMENTS(workloads); i++)
    compare(reference, workloads[i]);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/reference/mixed-workloads", test_mixed_workloads);
  return g_test_run();
}
