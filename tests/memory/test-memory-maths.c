#include <math.h>

#include "memory/basin-binding.h"
#include "memory/basin-lif.h"
#include "memory/basin-mlp.h"
#include "memory/basin-optimiser.h"
#include "memory/basin-population.h"
#include "memory/studies/basin-playground.h"
#include "network/basin-error.h"

static void test_lif(void) {
  static const double cases[][3] = {
      {1.05, 15.9007, 159}, {1.5, 41.7149, 417},  {2, 63.0400, 630}, {5, 154.7300, 1547},
      {10, 243.4743, 2435}, {50, 415.9640, 4160}, {1, 0, 0},         {-3, 0, 0}};
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_assert_cmpfloat_with_epsilon(basin_lif_rate(cases[i][0]), cases[i][1], 1e-4);
    BasinLif neuron = {0};
    int spikes = 0;
    for (int step = 0; step < 10000; step++)
      spikes += basin_lif_step(&neuron, cases[i][0]);
    g_assert_cmpfloat(fabs(spikes - cases[i][2]), <=, 1);
  }
}

static void test_nef_identity(void) {
  g_autoptr(BasinArray) x = basin_line_dup_points(1000);
  g_auto(BasinPopulation) population =
      basin_population_draw(BASIN_NEURON_LIF, 500, 1, 1, &(BasinRandom){1});
  g_autoptr(BasinArray) decoders = basin_population_fit(&population, &(BasinSamples){x, x}, 0.1);
  g_autoptr(BasinArray) y = basin_population_apply(&population, decoders, x);
  g_assert_cmpfloat(basin_array_distance(x, y) / sqrt(1000), <, 0.003);
}

static double check_gradient(const BasinMlpGoal *goal) {
  g_autoptr(BasinMlp) mlp = basin_mlp_new(4, 5, 3);
  g_autoptr(BasinMlp) gradient = basin_mlp_new(4, 5, 3);
  g_autoptr(BasinMlp) unused = basin_mlp_new(4, 5, 3);
  basin_rows_add_noise(&(BasinArray){1, mlp->count, mlp->parameters}, 0.5, &(BasinRandom){2});
  const double error = basin_mlp_compute_error(mlp, goal, gradient);
  g_autoptr(BasinArray) differences = basin_array_new(1, mlp->count);
  for (gsize i = 0; i < mlp->count; i++) {
    const double value = mlp->parameters[i];
    for (int side = -1; side <= 1; side += 2) {
      mlp->parameters[i] = value + side * 1e-5;
      differences->values[i] += side * basin_mlp_compute_error(mlp, goal, unused) / 2e-5;
    }
    mlp->parameters[i] = value;
  }
  g_assert_cmpfloat(
      basin_array_distance(differences, &(BasinArray){.values = gradient->parameters}), <,
      1e-7 * basin_array_norm(differences));
  return error;
}

static void test_gradient(void) {
  BasinRandom random = {1};
  g_autoptr(BasinArray) x = basin_rows_draw(7, 4, &random);
  g_autoptr(BasinArray) y = basin_rows_draw(7, 3, &random);
  g_autoptr(BasinArray) tangents = basin_rows_draw(14, 4, &random);
  g_autoptr(BasinArray) axes = basin_array_new(28, 4);
  for (guint row = 0; row < axes->rows; row++)
    basin_array_row(axes, row)[row % 4] = 1;

  const double plain = check_gradient(&(BasinMlpGoal){{x, y}, 0.01});
  g_assert_cmpfloat(check_gradient(&(BasinMlpGoal){{x, y, 0.7, tangents}, 0.01}), >, plain);
  g_assert_cmpfloat_with_epsilon(check_gradient(&(BasinMlpGoal){{x, y, 0.7}, 0.01}),
                                 check_gradient(&(BasinMlpGoal){{x, y, 0.7, axes}, 0.01}), 1e-12);
}

/* y = 3 tanh(2x - 1) + 1 at x = 0.5 is 1, with slope 6. */
static void test_error(void) {
  g_autoptr(BasinMlp) mlp = basin_mlp_new(1, 1, 1);
  g_autoptr(BasinMlp) gradient = basin_mlp_new(1, 1, 1);
  memcpy(mlp->parameters, (double[]){2, -1, 3, 1}, 4 * sizeof(double));
  const BasinMlpGoal goal = {
      {&(BasinArray){1, 1, (double[]){0.5}}, &(BasinArray){1, 1, (double[]){3}}, 0.5}, 0.1};
  g_assert_cmpfloat_with_epsilon(basin_mlp_compute_error(mlp, &goal, gradient),
                                 (4 + 0.5 * 36 + 0.1 * 13) / 2, 1e-12);
  g_assert_cmpfloat_with_epsilon(basin_decay_from_prior(2, 0.2, 10), 0.001, 1e-15);
}

/* NOLINTNEXTLINE(readability-non-const-parameter): a BasinObjective has this signature. */
static double evaluate_bowl(double *p, double *gradient, gpointer data) {
  gradient[0] = p[0];
  gradient[1] = 100 * p[1];
  return (p[0] * p[0] + 100 * p[1] * p[1]) / 2;
}

static double descend_bowl(BasinMethod method, double momentum, guint steps) {
  g_autoptr(BasinOptimiser) optimiser = basin_optimiser_new(method, 2, 0.005, momentum);
  double p[] = {1, 1};
  for (guint i = 0; i < steps; i++)
    basin_optimiser_step(optimiser, evaluate_bowl, NULL, p);
  return p[0];
}

static void test_optimisers(void) {
  g_assert_cmpfloat_with_epsilon(descend_bowl(BASIN_METHOD_DESCENT, 0, 100), pow(0.995, 100),
                                 1e-12);
  g_assert_cmpfloat_with_epsilon(descend_bowl(BASIN_METHOD_DESCENT, 0.9, 2),
                                 0.995 * 0.995 - 0.9 * 0.005, 1e-12);
  /* The gradient never turns along the first axis, so its rate grows by a tenth at each step. */
  g_assert_cmpfloat_with_epsilon(descend_bowl(BASIN_METHOD_DELTA_BAR_DELTA, 0, 3),
                                 0.995 * 0.9945 * 0.994, 1e-12);
  g_assert_cmpfloat(fabs(descend_bowl(BASIN_METHOD_CONJUGATE_GRADIENT, 0, 8)), <, 1e-6);
}

static void test_whitening(void) {
  g_autoptr(BasinArray) x = basin_rows_draw_conditioned(50, 4, 100, &(BasinRandom){1});
  g_auto(BasinWhitening) whitening = basin_whitening_fit(x);
  basin_array_free(basin_array_centre(x));
  g_autoptr(BasinArray) white = basin_array_multiply(BASIN_PRODUCT_AB, x, whitening.transform);
  g_autoptr(BasinArray) scatter = basin_array_multiply(BASIN_PRODUCT_AtB, white, white);
  for (guint i = 0; i < 16; i++)
    g_assert_cmpfloat_with_epsilon(scatter->values[i] / 50, i % 5 == 0, 1e-9);
}

static void assert_row(const BasinArray *row, const double *expected) {
  g_assert_cmpfloat(basin_array_distance(row, &(BasinArray){.values = (double *)expected}), <,
                    1e-9);
}

static void test_shifts(void) {
  const BasinArray picture = {1, 6, (double[]){0, 4, 0, 0, 8, 0}};
  g_autoptr(BasinArray) moved = basin_array_new(1, 6);
  basin_picture_shift(picture.values, 6, 3, 0.25, 0, moved->values);
  assert_row(moved, (double[]){0, 3, 1, 0, 6, 2});
  g_autoptr(BasinArray) tangents = basin_rows_dup_shift_tangents(&picture, 3);
  assert_row(tangents, (double[]){-2, 0, 2, -4, 0, 4, 0, -2, 0, 0, -2, 0});
}

static BasinArray *look_up(const char *name, gpointer data, GError **error) {
  return basin_array_new_from(1, 4, *name == 'a' ? (double[]){1, 2, 3, 4} : (double[]){5, 6, 7, 8});
}

static void test_binding(void) {
  static const struct {
    const char *text;
    double value[4];
  } cases[] = {
      {"a*b", {66, 68, 66, 60}},     {" a ⊗ b + a ", {67, 70, 69, 64}}, {"~a", {1, 4, 3, 2}},
      {"b - ~~a - a", {3, 2, 1, 0}}, {"a * (b - a)", {40, 40, 40, 40}},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(BasinArray) value = basin_expression_evaluate(cases[i].text, look_up, NULL, NULL);
    assert_row(value, cases[i].value);
  }
  g_autoptr(BasinArray) odd = basin_symbol_bind(&(BasinArray){1, 3, (double[]){1, 2, 3}},
                                                &(BasinArray){1, 3, (double[]){4, 5, 6}});
  assert_row(odd, (double[]){31, 31, 28});
}

static void test_bad_expressions(void) {
  g_autofree char *deep = g_strnfill(100000, '(');
  const char *const cases[][2] = {{"", "at the end"},    {"a * + b", "before “+ b”"},
                                  {"(a", "parenthesis"}, {"a b", "before “b”"},
                                  {"a)", "before “)”"},  {deep, "nested"}};
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(GError) error = NULL;
    g_assert_null(basin_expression_evaluate(cases[i][0], look_up, NULL, &error));
    g_assert_nonnull(strstr(error->message, cases[i][1]));
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/lif/rates-and-counts", test_lif);
  g_test_add_func("/nef/identity", test_nef_identity);
  g_test_add_func("/mlp/gradient", test_gradient);
  g_test_add_func("/mlp/error", test_error);
  g_test_add_func("/optimisers/bowl", test_optimisers);
  g_test_add_func("/samples/whitening", test_whitening);
  g_test_add_func("/samples/shifts", test_shifts);
  g_test_add_func("/binding/values", test_binding);
  g_test_add_func("/binding/bad-expressions", test_bad_expressions);
  return g_test_run();
}
