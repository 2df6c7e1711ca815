#include <math.h>

#include "numeric/basin-statistics.h"

/* Student's sleep data, whose paired test R prints as 0.7001142 to 2.4598858. */
static void test_interval(void) {
  const double gains[] = {1.2, 2.4, 1.3, 1.3, NAN, 0, 1, 1.8, 0.8, 4.6, 1.4};
  BasinEstimate estimate = basin_estimate_mean(gains, G_N_ELEMENTS(gains));
  g_assert_cmpuint(estimate.n, ==, 10);
  g_assert_cmpfloat_with_epsilon(estimate.mean, 1.58, 1e-12);
  g_assert_cmpfloat_with_epsilon(estimate.low, 0.7001142, 1e-7);
  g_assert_cmpfloat_with_epsilon(estimate.high, 2.4598858, 1e-7);

  estimate = basin_estimate_mean(gains, 1);
  g_assert_true(estimate.mean == 1.2 && isnan(estimate.low) && isnan(estimate.high));
  g_assert_true(isnan(basin_estimate_mean(gains, 0).mean));
}

static void test_curve(void) {
  const double x[] = {0, 1, 3}, backward[] = {3, 2, 0}, y[] = {1, 0.8, 0.2};
  g_assert_cmpfloat_with_epsilon(basin_curve_measure_area(x, y, 3), 1.9, 1e-12);
  g_assert_cmpfloat_with_epsilon(basin_curve_measure_area(backward, y, 3), 1.9, 1e-12);
  g_assert_cmpfloat_with_epsilon(basin_curve_find_fall(x, y, 3, 0.5), 2, 1e-12);
  g_assert_cmpfloat_with_epsilon(basin_curve_find_fall(backward, y, 3, 0.5), 1, 1e-12);
  g_assert_true(isnan(basin_curve_find_fall(x, y, 3, 0.1)));
  g_assert_true(isnan(basin_curve_find_fall(x, y, 3, 1.1)));
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/statistics/interval", test_interval);
  g_test_add_func("/statistics/curve", test_curve);
  return g_test_run();
}
