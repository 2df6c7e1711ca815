#include <math.h>

#include "memory/basin-samples.h"
#include "memory/studies/basin-solutions.h"

static void assert_values(const BasinArray *array, gsize count, const double *expected) {
  g_assert_cmpuint(basin_array_count(array), ==, count);
  for (gsize i = 0; i < count; i++)
    g_assert_cmpfloat_with_epsilon(array->values[i], expected[i], 1e-12);
}

/* The sparsest solution is (0, 0, 1), and pivoted QR does not find it. */
static void test_basic_solution(void) {
  const BasinArray x = {2, 3, (double[]){1, 2, 1, 3, 1, 1}}, y = {2, 1, (double[]){1, 1}};
  for (BasinSolver solver = 0; solver < BASIN_N_SOLVERS; solver++) {
    g_autoptr(BasinArray) w = basin_array_solve(solver, &x, &y);
    assert_values(w, 3,
                  solver == BASIN_SOLVER_PIVOTED_QR ? (double[]){0.2, 0.4, 0}
                                                    : (double[]){1.0 / 6, 1.0 / 3, 1.0 / 6});
  }
}

static void test_tall(void) {
  g_autoptr(BasinSolutions) solutions = basin_solutions_new_example(BASIN_PROBLEM_TALL, 1);
  g_assert_cmpuint(solutions->rank, ==, 21);
  for (BasinSolver solver = 0; solver < BASIN_N_SOLVERS; solver++) {
    g_assert_cmpfloat(solutions->by[solver].norm, >, 0.1);
    g_assert_cmpfloat(solutions->by[solver].difference, <, 1e-10);
  }
}

static void test_wide(void) {
  g_autoptr(BasinSolutions) solutions = basin_solutions_new_example(BASIN_PROBLEM_WIDE, 1);
  for (BasinSolver solver = 0; solver < BASIN_N_SOLVERS; solver++)
    g_assert_cmpfloat(solutions->by[solver].residual, <, 1e-10);
  const BasinSolution *basic = &solutions->by[BASIN_SOLVER_PIVOTED_QR];
  g_assert_cmpfloat(solutions->by[BASIN_SOLVER_PSEUDO_INVERSE].norm, <, basic->norm);
  g_assert_cmpuint(basic->used_rows, <=, 8);
}

static void test_ill_conditioned(void) {
  BasinRandom random = {1};
  g_autoptr(BasinArray) x = basin_rows_draw_conditioned(200, 21, 1e6, &random);
  g_autoptr(BasinArray) y = basin_rows_draw(200, 3, &random);
  g_autoptr(BasinSolutions) solutions = basin_solutions_new(x, y);
  g_assert_cmpfloat_with_epsilon(solutions->condition, 1e6, 1);
  const double qr = solutions->by[BASIN_SOLVER_PIVOTED_QR].difference;
  g_assert_cmpfloat(qr, <, 1e-8);
  g_assert_cmpfloat(solutions->by[BASIN_SOLVER_NORMAL_EQUATIONS].difference, >, 100 * qr);
}

/* For one row or one column x, the answer is x'y / (|x|^2 + penalty). */
static void test_ridge(void) {
  double x[] = {3, 4};
  g_autoptr(BasinArray) wide =
      basin_array_solve_ridge(&(BasinArray){1, 2, x}, &(BasinArray){1, 1, (double[]){10}}, 25);
  assert_values(wide, 2, (double[]){0.6, 0.8});
  g_autoptr(BasinArray) tall =
      basin_array_solve_ridge(&(BasinArray){2, 1, x}, &(BasinArray){2, 1, (double[]){2, 1}}, 25);
  assert_values(tall, 1, (double[]){0.2});
}

static void test_components(void) {
  BasinArray points = {4, 2, (double[]){1, 6, 1, -2, 2, 2, 0, 2}};
  g_autoptr(BasinArray) mean = basin_array_centre(&points);
  g_auto(BasinSvd) svd = basin_array_decompose(&points);
  assert_values(mean, 2, (double[]){1, 2});
  assert_values(svd.s, 2, (double[]){sqrt(32), sqrt(2)});
  assert_values(svd.vt, 4, (double[]){0, 1, 1, 0});
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/linalg/basic-solution", test_basic_solution);
  g_test_add_func("/linalg/tall", test_tall);
  g_test_add_func("/linalg/wide", test_wide);
  g_test_add_func("/linalg/ill-conditioned", test_ill_conditioned);
  g_test_add_func("/linalg/ridge", test_ridge);
  g_test_add_func("/linalg/components", test_components);
  return g_test_run();
}
