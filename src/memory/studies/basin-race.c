#include "memory/studies/basin-race.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "memory/basin-mlp.h"
#include "memory/basin-optimiser.h"

enum {
  SAMPLES = 200,
  INPUTS = 8,
  TEACHER_UNITS = 4,
  STUDENT_UNITS = 12,
  OUTPUTS = 2
};

#define DIVERGED 1e3

static const struct {
  const char *title;
  BasinMethod method;
  guint batch;
  double momentum;
} runners[] = {
    [BASIN_RUNNER_BATCH] = {N_("Batch descent"), BASIN_METHOD_DESCENT, SAMPLES, 0},
    [BASIN_RUNNER_MOMENTUM] = {N_("Momentum"), BASIN_METHOD_DESCENT, SAMPLES, 0.9},
    [BASIN_RUNNER_STOCHASTIC] = {N_("Stochastic descent"), BASIN_METHOD_DESCENT, 20, 0},
    [BASIN_RUNNER_DELTA_BAR_DELTA] = {N_("Delta-bar-delta"), BASIN_METHOD_DELTA_BAR_DELTA, SAMPLES,
                                      0},
    [BASIN_RUNNER_CONJUGATE_GRADIENT] = {N_("Conjugate gradient"), BASIN_METHOD_CONJUGATE_GRADIENT,
                                         SAMPLES, 0},
};

const char *basin_runner_get_title(BasinRunner runner) {
  return _(runners[runner].title);
}

static double measure(const BasinMlp *student, const BasinSamples *samples) {
  g_autoptr(BasinArray) outputs = basin_mlp_apply(student, samples->inputs);
  const double error = pow(basin_array_distance(outputs, samples->targets), 2) / (2 * SAMPLES);
  return error < DIVERGED ? error : NAN;
}

static void run(BasinRunner runner, const BasinRaceSetup *setup, const BasinSamples *samples,
                double *errors) {
  BasinRandom random = {basin_key_mix_text(setup->seed, "student")};
  g_autoptr(BasinMlp) student = basin_mlp_new(INPUTS, STUDENT_UNITS, OUTPUTS);
  basin_mlp_draw(student, &random);
  g_autoptr(BasinOptimiser) optimiser = basin_optimiser_new(runners[runner].method, student->count,
                                                            setup->rate, runners[runner].momentum);
  const guint batch = runners[runner].batch;
  optimiser->steady = batch == SAMPLES;

  errors[0] = measure(student, samples);
  for (guint pass = 1; pass <= BASIN_RACE_PASSES; pass++) {
    guint order[SAMPLES];
    basin_random_permute(&random, SAMPLES, order);
    /* A line search takes several passes, and so sits some out. */
    for (guint first = 0; optimiser->passes * batch < pass * SAMPLES; first += batch) {
      g_autoptr(BasinArray) inputs = basin_rows_pick(samples->inputs, order + first, batch);
      g_autoptr(BasinArray) targets = basin_rows_pick(samples->targets, order + first, batch);
      BasinMlpProblem problem = {student, &(BasinMlpGoal){{inputs, targets}}};
      basin_optimiser_step(optimiser, basin_mlp_evaluate, &problem, student->parameters);
    }
    errors[pass] = isnan(errors[pass - 1]) ? NAN : measure(student, samples);
  }
}

BasinRace basin_race_compute(const BasinRaceSetup *setup) {
  BasinRandom random = {basin_key_mix_text(setup->seed, "teacher")};
  g_autoptr(BasinArray) causes = basin_rows_draw(SAMPLES, INPUTS, &random);
  g_autoptr(BasinMlp) teacher = basin_mlp_new(INPUTS, TEACHER_UNITS, OUTPUTS);
  basin_rows_add_noise(&teacher->w, 1 / sqrt(INPUTS), &random);
  basin_rows_add_noise(&teacher->v, 1 / sqrt(TEACHER_UNITS), &random);
  g_autoptr(BasinArray) targets = basin_mlp_apply(teacher, causes);

  g_autoptr(BasinArray) mixing = basin_rows_draw_conditioned(INPUTS, INPUTS, 100, &random);
  g_autoptr(BasinArray) raw = basin_array_multiply(BASIN_PRODUCT_AB, causes, mixing);
  g_auto(BasinWhitening) whitening = basin_whitening_fit(raw);
  g_autoptr(BasinArray) centred = basin_array_copy(raw);
  basin_array_free(basin_array_centre(centred));
  g_autoptr(BasinArray) white =
      basin_array_multiply(BASIN_PRODUCT_AB, centred, whitening.transform);

  BasinRace race;
  for (BasinRunner runner = 0; runner < BASIN_N_RUNNERS; runner++) {
    run(runner, setup, &(BasinSamples){raw, targets}, race.errors[FALSE][runner]);
    run(runner, setup, &(BasinSamples){white, targets}, race.errors[TRUE][runner]);
  }
  return race;
}
