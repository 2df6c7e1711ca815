/* The small demonstrations, over many seeds. */
#include <gsl/gsl_statistics_double.h>
#include <math.h>

#include "memory/studies/basin-overfitting.h"
#include "memory/studies/basin-race.h"

#define SEEDS 20

static BasinPlayground play(BasinLineLearner learner, guint seed) {
  BasinPlaygroundSetup setup = {learner, {-0.95, -0.5, 0.05, 0.5, 0.95}, 5, .seed = seed};
  const BasinPlayground result = basin_playground_compute(&setup);
  g_test_message("%s: misfit %.4f, slope %.3f to %.3f, captured %.3f, nearest %.3f",
                 basin_line_learner_get_title(learner), result.misfit, result.mean_slope,
                 result.steepest, result.captured, result.nearest);
  return result;
}

static void test_playground(void) {
  for (guint seed = 1; seed <= SEEDS; seed++) {
    const BasinPlayground tangent = play(BASIN_LEARNER_TANGENT_MLP, seed);
    g_assert_cmpfloat(tangent.steepest, <, 0.05);
    g_assert_cmpfloat(tangent.misfit, <, 0.005);
    g_assert_cmpfloat(tangent.captured, >=, 0.98);
    g_assert_cmpfloat(tangent.nearest, >=, 0.83);
    const BasinPlayground plain = play(BASIN_LEARNER_MLP, seed);
    g_assert_cmpfloat(plain.mean_slope, >, 0.8);
    g_assert_cmpfloat(plain.captured, <, 0.55);
    g_assert_cmpfloat(play(BASIN_LEARNER_NOISY_NEF, seed).captured, >=, 0.99);
    g_assert_cmpfloat(play(BASIN_LEARNER_TANGENT_NEF, seed).mean_slope, <, 0.001);
  }
}

static void test_overfitting(void) {
  double training[BASIN_N_FITS][SEEDS], truth[BASIN_N_FITS][SEEDS];
  BasinOverfittingSetup setup = {.noise = 0.2, .decay = 1e-3, .regularisation = 0.3};
  for (setup.seed = 1; setup.seed <= SEEDS; setup.seed++) {
    const BasinOverfitting result = basin_overfitting_compute(&setup);
    for (BasinFitKind kind = 0; kind < BASIN_N_FITS; kind++) {
      training[kind][setup.seed - 1] = result.fits[kind].training_error;
      truth[kind][setup.seed - 1] = result.fits[kind].true_error;
    }
  }
  for (BasinFitKind kind = BASIN_FIT_LARGE_MLP; kind < BASIN_N_FITS; kind++) {
    const double on_samples = gsl_stats_median(training[kind], 1, SEEDS);
    const double on_curve = gsl_stats_median(truth[kind], 1, SEEDS);
    g_test_message("%s: %.3f, %.3f", basin_fit_kind_get_title(kind), on_samples, on_curve);
    if (kind == BASIN_FIT_LARGE_MLP || kind == BASIN_FIT_BARE_NEF) {
      g_assert_cmpfloat(on_samples, <, 0.01);
      g_assert_cmpfloat(on_curve, >, 0.15);
    } else {
      g_assert_cmpfloat(on_curve, <, 0.135);
    }
  }
}

static void test_race(void) {
  enum {
    RACES = 10
  };
  double ends[2][BASIN_N_RUNNERS][RACES], medians[2][BASIN_N_RUNNERS];
  BasinRaceSetup setup = {.rate = 0.1};
  for (setup.seed = 1; setup.seed <= RACES; setup.seed++) {
    const BasinRace race = basin_race_compute(&setup);
    for (guint white = 0; white < 2; white++)
      for (BasinRunner runner = 0; runner < BASIN_N_RUNNERS; runner++)
        ends[white][runner][setup.seed - 1] = log10(race.errors[white][runner][BASIN_RACE_PASSES]);
  }
  for (BasinRunner runner = 0; runner < BASIN_N_RUNNERS; runner++) {
    for (guint white = 0; white < 2; white++)
      medians[white][runner] = gsl_stats_median(ends[white][runner], 1, RACES);
    g_test_message("%s: %.2f, whitened %.2f", basin_runner_get_title(runner), medians[0][runner],
                   medians[1][runner]);
    g_assert_cmpfloat(medians[TRUE][runner], <, medians[FALSE][runner]);
  }
  g_assert_cmpfloat(medians[TRUE][BASIN_RUNNER_MOMENTUM], <=, -2.5);
  g_assert_cmpfloat(medians[TRUE][BASIN_RUNNER_STOCHASTIC], <=, -2.5);
  g_assert_cmpfloat(medians[TRUE][BASIN_RUNNER_CONJUGATE_GRADIENT], <=, -5);
  g_assert_cmpfloat(medians[TRUE][BASIN_RUNNER_DELTA_BAR_DELTA], <,
                    medians[TRUE][BASIN_RUNNER_BATCH]);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/studies/playground", test_playground);
  g_test_add_func("/studies/overfitting", test_overfitting);
  g_test_add_func("/studies/race", test_race);
  return g_test_run();
}
