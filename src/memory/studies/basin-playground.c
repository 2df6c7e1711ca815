#include "memory/studies/basin-playground.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "memory/basin-mlp.h"
#include "memory/basin-population.h"

#define CAPTURE_DISTANCE 0.02
#define SAMPLE_NOISE 0.06

const double basin_playground_usual_points[] = {-0.95, -0.5, 0.05, 0.5, 0.95, -0.22, 0.72, -0.73};

static const struct {
  const char *title;
  guint tanh_units, lif_neurons; /* one or the other */
  double tangent_weight;
  guint noisy_copies;
} learners[] = {
    [BASIN_LEARNER_MLP] = {N_("Plain MLP"), 30},
    [BASIN_LEARNER_TANGENT_MLP] = {N_("MLP with tangent prop"), 30, 0, 0.03},
    [BASIN_LEARNER_NOISY_MLP] = {N_("MLP on noisy samples"), 30, 0, 0, 40},
    [BASIN_LEARNER_NEF] = {N_("Plain NEF"), 0, 500},
    [BASIN_LEARNER_TANGENT_NEF] = {N_("NEF with zero slopes"), 0, 500, 0.1},
    [BASIN_LEARNER_NOISY_NEF] = {N_("NEF on noisy samples"), 0, 500, 0, 200},
};

const char *basin_line_learner_get_title(BasinLineLearner learner) {
  return _(learners[learner].title);
}

BasinArray *basin_line_dup_points(guint count) {
  BasinArray *points = basin_array_new(count, 1);
  for (guint i = 0; i < count; i++)
    points->values[i] = -1 + 2.0 * i / (count - 1);
  return points;
}

typedef struct {
  BasinMlp *mlp; /* or: */
  BasinPopulation population;
  BasinArray *decoders;
} Function;

static Function learn(const BasinPlaygroundSetup *setup, const BasinArray *points) {
  const guint copies = learners[setup->learner].noisy_copies;
  g_autoptr(BasinArray) targets = basin_rows_repeat(points, MAX(copies, 1));
  g_autoptr(BasinArray) inputs = basin_array_copy(targets);
  BasinRandom noise = {basin_key_mix_text(setup->seed, "samples")};
  basin_rows_add_noise(inputs, copies ? SAMPLE_NOISE : 0, &noise);
  const BasinSamples samples = {inputs, targets, learners[setup->learner].tangent_weight};

  Function f = {0};
  BasinRandom random = {basin_key_mix_text(setup->seed, "weights")};
  if (learners[setup->learner].tanh_units) {
    f.mlp = basin_mlp_new(1, learners[setup->learner].tanh_units, 1);
    basin_mlp_draw_along_line(f.mlp, 3, &random);
    basin_mlp_fit(f.mlp, &(BasinMlpGoal){samples, 1e-6}, 1000);
  } else {
    f.population = basin_population_draw(BASIN_NEURON_LIF, learners[setup->learner].lif_neurons, 1,
                                         1, &random);
    f.decoders = basin_population_fit(&f.population, &samples, 0.01);
  }
  return f;
}

static BasinArray *apply(const Function *f, const BasinArray *x, double offset) {
  g_autoptr(BasinArray) moved = basin_array_copy(x);
  for (guint i = 0; i < x->rows; i++)
    moved->values[i] += offset;
  return f->mlp ? basin_mlp_apply(f->mlp, moved)
                : basin_population_apply(&f->population, f->decoders, moved);
}

static void measure(const Function *f, const BasinArray *x, double *y, double *slope) {
  const double step = f->mlp ? 1e-4 : BASIN_SLOPE_STEP;
  g_autoptr(BasinArray) at = apply(f, x, 0);
  g_autoptr(BasinArray) ahead = apply(f, x, step);
  g_autoptr(BasinArray) behind = apply(f, x, -step);
  for (guint i = 0; i < x->rows; i++) {
    y[i] = at->values[i];
    slope[i] = (ahead->values[i] - behind->values[i]) / (2 * step);
  }
}

static void roll(const Function *f, BasinArray *x) {
  g_autoptr(BasinArray) y = apply(f, x, 0);
  for (guint i = 0; i < x->rows; i++)
    x->values[i] = CLAMP(y->values[i], -1, 1);
}

static int find_nearest(const BasinPlaygroundSetup *setup, double x) {
  guint nearest = 0;
  for (guint i = 1; i < setup->n_points; i++)
    if (fabs(setup->points[i] - x) < fabs(setup->points[nearest] - x))
      nearest = i;
  return nearest;
}

BasinPlayground basin_playground_compute(const BasinPlaygroundSetup *setup) {
  BasinPlayground self = {*setup, .roll = {setup->start}};
  g_autoptr(BasinArray) points = basin_array_new_from(setup->n_points, 1, setup->points);
  Function f = learn(setup, points);

  double fitted[BASIN_MOST_POINTS], slopes[BASIN_MOST_POINTS];
  measure(&f, points, fitted, slopes);
  for (guint i = 0; i < points->rows; i++) {
    self.misfit = MAX(self.misfit, fabs(fitted[i] - setup->points[i]));
    self.steepest = MAX(self.steepest, fabs(slopes[i]));
    self.mean_slope += fabs(slopes[i]) / setup->n_points;
  }

  g_autoptr(BasinArray) starts = basin_line_dup_points(BASIN_LINE_STARTS);
  g_autoptr(BasinArray) ends = basin_array_copy(starts);
  g_autoptr(BasinArray) chosen = basin_array_new_from(1, 1, &setup->start);
  measure(&f, starts, self.y, self.slope);
  for (guint pass = 1; pass <= BASIN_PLAYGROUND_PASSES; pass++) {
    roll(&f, ends);
    roll(&f, chosen);
    self.roll[pass] = chosen->values[0];
  }
  for (guint i = 0; i < BASIN_LINE_STARTS; i++) {
    const int point = find_nearest(setup, ends->values[i]);
    self.x[i] = starts->values[i];
    self.ends[i] = ends->values[i];
    self.captor[i] = fabs(setup->points[point] - ends->values[i]) < CAPTURE_DISTANCE ? point : -1;
    self.captured += self.captor[i] >= 0;
    self.nearest += self.captor[i] == find_nearest(setup, self.x[i]);
  }
  self.captured /= BASIN_LINE_STARTS;
  self.nearest /= BASIN_LINE_STARTS;

  g_clear_pointer(&f.mlp, basin_mlp_free);
  g_clear_pointer(&f.decoders, basin_array_free);
  basin_population_clear(&f.population);
  return self;
}
