/* The two-layer network h = tanh(x W + b), y = h V + c, with backpropagation and tangent prop. */
#pragma once

#include "memory/basin-samples.h"

/* The four arrays are views of one block, in this order. */
typedef struct {
  BasinArray w, b, v, c;
  double *parameters;
  gsize count;
} BasinMlp;

/* All zero. */
BasinMlp *basin_mlp_new(guint inputs, guint hidden, guint outputs);
void basin_mlp_free(BasinMlp *mlp);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BasinMlp, basin_mlp_free)

/* The same shape over another block, such as a gradient. */
BasinMlp basin_mlp_view(const BasinMlp *shape, double *parameters);

/* Starting weights that keep inputs of unit variance within the steep part of tanh. */
void basin_mlp_draw(BasinMlp *mlp, BasinRandom *random);
/* For one input: units of about this slope, with their centres spread evenly over [-1, 1]. */
void basin_mlp_draw_along_line(BasinMlp *mlp, double slope, BasinRandom *random);

BasinArray *basin_mlp_apply(const BasinMlp *mlp, const BasinArray *inputs);

/* Zero is the default of every member after the samples. */
typedef struct {
  BasinSamples samples;
  double decay;
  const BasinArray *hidden_noise; /* [sample][hidden], added to the net input */
} BasinMlpGoal;

/* E = (1/2N) sum(|y - target|^2 + mu |slope|^2) + (decay/2)(|W|^2 + |V|^2), and its gradient. */
double basin_mlp_compute_error(const BasinMlp *mlp, const BasinMlpGoal *goal, BasinMlp *gradient);

typedef struct {
  const BasinMlp *shape;
  const BasinMlpGoal *goal;
} BasinMlpProblem;

/* The same, as the BasinObjective of a BasinMlpProblem. */
double basin_mlp_evaluate(double *parameters, double *gradient, gpointer problem);

/* Lowers that error by conjugate gradient. */
void basin_mlp_fit(BasinMlp *mlp, const BasinMlpGoal *goal, guint iterations);

/* The decay that finds the most probable weights under a Gaussian prior on each of them, when the
 * targets carry Gaussian noise. Both are given as standard deviations. */
double basin_decay_from_prior(double prior, double target_noise, guint n_samples);
