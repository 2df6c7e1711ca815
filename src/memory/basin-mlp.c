#include "memory/basin-mlp.h"

#include <math.h>
#include <string.h>

#include "memory/basin-optimiser.h"

static BasinMlp lay_out(guint inputs, guint hidden, guint outputs, double *parameters) {
  double *b = parameters + (gsize)inputs * hidden, *v = b + hidden;
  double *c = v + (gsize)hidden * outputs;
  return (BasinMlp){{inputs, hidden, parameters},
                    {1, hidden, b},
                    {hidden, outputs, v},
                    {1, outputs, c},
                    parameters,
                    c + outputs - parameters};
}

BasinMlp *basin_mlp_new(guint inputs, guint hidden, guint outputs) {
  BasinMlp *mlp = g_new(BasinMlp, 1);
  const gsize count = ((gsize)inputs + 1 + outputs) * hidden + outputs;
  *mlp = lay_out(inputs, hidden, outputs, g_new0(double, count));
  return mlp;
}

void basin_mlp_free(BasinMlp *mlp) {
  g_free(mlp->parameters);
  g_free(mlp);
}

BasinMlp basin_mlp_view(const BasinMlp *shape, double *parameters) {
  return lay_out(shape->w.rows, shape->w.columns, shape->v.columns, parameters);
}

void basin_mlp_draw(BasinMlp *mlp, BasinRandom *random) {
  memset(mlp->parameters, 0, mlp->count * sizeof(double));
  basin_rows_add_noise(&mlp->w, 1 / sqrt(mlp->w.rows), random);
  basin_rows_add_noise(&mlp->v, 0.1 / sqrt(mlp->v.rows), random);
}

void basin_mlp_draw_along_line(BasinMlp *mlp, double slope, BasinRandom *random) {
  basin_mlp_draw(mlp, random);
  const guint hidden = mlp->w.columns;
  for (guint j = 0; j < hidden; j++) {
    mlp->w.values[j] = copysign(slope * (0.5 + basin_random_uniform(random)), mlp->w.values[j]);
    const double centre = -1 + 2 * (j + basin_random_uniform(random)) / hidden;
    mlp->b.values[j] = -mlp->w.values[j] * centre;
  }
}

static BasinArray *compute_layer(const BasinArray *x, const BasinArray *w, const BasinArray *b) {
  BasinArray *net = basin_rows_repeat(b, x->rows);
  basin_array_multiply_into(BASIN_PRODUCT_AB, x, w, 1, net);
  return net;
}

static BasinArray *compute_hidden(const BasinMlp *mlp, const BasinArray *x,
                                  const BasinArray *noise) {
  BasinArray *h = compute_layer(x, &mlp->w, &mlp->b);
  for (gsize i = 0; i < basin_array_count(h); i++)
    h->values[i] = tanh(h->values[i] + (noise ? noise->values[i] : 0));
  return h;
}

BasinArray *basin_mlp_apply(const BasinMlp *mlp, const BasinArray *inputs) {
  g_autoptr(BasinArray) h = compute_hidden(mlp, inputs, NULL);
  return compute_layer(h, &mlp->v, &mlp->c);
}

static void add_column_sums(const BasinArray *array, BasinArray *sums) {
  for (guint row = 0; row < array->rows; row++)
    for (guint column = 0; column < array->columns; column++)
      sums->values[column] += basin_array_row(array, row)[column];
}

/* Returns the array's sum of squares times `factor` / 2, and turns it into that sum's gradient. */
static double weigh_squares(BasinArray *array, double factor) {
  const double norm = basin_array_norm(array);
  for (gsize i = 0; i < basin_array_count(array); i++)
    array->values[i] *= factor;
  return factor * norm * norm / 2;
}

/* The slope along a tangent t is j = (s * u) V, where u = t W and s = 1 - h^2. These two add the
 * gradient of weight |j|^2 / 2 at fixed s, and leave its derivative by s in `by_s`. */
static double penalise_tangents(const BasinMlp *mlp, const BasinArray *t, const BasinArray *s,
                                double weight, BasinMlp *gradient, BasinArray *by_s) {
  const guint per_sample = t->rows / s->rows;
  g_autoptr(BasinArray) u = basin_array_multiply(BASIN_PRODUCT_AB, t, &mlp->w);
  g_autoptr(BasinArray) su = basin_rows_repeat(s, per_sample);
  for (gsize i = 0; i < basin_array_count(u); i++)
    su->values[i] *= u->values[i];
  g_autoptr(BasinArray) q = basin_array_multiply(BASIN_PRODUCT_AB, su, &mlp->v);
  const double error = weigh_squares(q, weight);

  g_autoptr(BasinArray) r = basin_array_multiply(BASIN_PRODUCT_ABt, q, &mlp->v);
  for (guint row = 0; row < t->rows; row++)
    for (guint j = 0; j < s->columns; j++) {
      double *back = basin_array_row(r, row) + j;
      basin_array_row(by_s, row / per_sample)[j] += basin_array_row(u, row)[j] * *back;
      *back *= basin_array_row(s, row / per_sample)[j];
    }
  basin_array_multiply_into(BASIN_PRODUCT_AtB, su, q, 1, &gradient->v);
  basin_array_multiply_into(BASIN_PRODUCT_AtB, t, r, 1, &gradient->w);
  return error;
}

/* Summed over all axes, |j|^2 = s (W'W * VV') s', which spares a pass for each axis. */
static double penalise_all_directions(const BasinMlp *mlp, const BasinArray *s, double weight,
                                      BasinMlp *gradient, BasinArray *by_s) {
  g_autoptr(BasinArray) ww = basin_array_multiply(BASIN_PRODUCT_AtB, &mlp->w, &mlp->w);
  g_autoptr(BasinArray) vv = basin_array_multiply(BASIN_PRODUCT_ABt, &mlp->v, &mlp->v);
  g_autoptr(BasinArray) ss = basin_array_multiply(BASIN_PRODUCT_AtB, s, s);
  g_autoptr(BasinArray) both = basin_array_new(ss->rows, ss->columns);
  double error = 0;
  for (gsize i = 0; i < basin_array_count(ss); i++) {
    both->values[i] = weight * ww->values[i] * vv->values[i];
    error += both->values[i] * ss->values[i] / 2;
    ww->values[i] *= weight * ss->values[i];
    vv->values[i] *= weight * ss->values[i];
  }
  basin_array_multiply_into(BASIN_PRODUCT_AB, s, both, 0, by_s);
  basin_array_multiply_into(BASIN_PRODUCT_AB, &mlp->w, vv, 1, &gradient->w);
  basin_array_multiply_into(BASIN_PRODUCT_AB, ww, &mlp->v, 1, &gradient->v);
  return error;
}

double basin_mlp_compute_error(const BasinMlp *mlp, const BasinMlpGoal *goal, BasinMlp *gradient) {
  const BasinSamples *samples = &goal->samples;
  const double per_sample = 1.0 / samples->inputs->rows;

  memset(gradient->parameters, 0, gradient->count * sizeof(double));
  memcpy(gradient->w.values, mlp->w.values, basin_array_count(&mlp->w) * sizeof(double));
  memcpy(gradient->v.values, mlp->v.values, basin_array_count(&mlp->v) * sizeof(double));
  double error = weigh_squares(&gradient->w, goal->decay);
  error += weigh_squares(&gradient->v, goal->decay);

  g_autoptr(BasinArray) h = compute_hidden(mlp, samples->inputs, goal->hidden_noise);
  g_autoptr(BasinArray) e = compute_layer(h, &mlp->v, &mlp->c);
  for (gsize i = 0; i < basin_array_count(e); i++)
    e->values[i] -= samples->targets->values[i];
  error += weigh_squares(e, per_sample);

  g_autoptr(BasinArray) s = basin_array_new(h->rows, h->columns);
  g_autoptr(BasinArray) by_s = basin_array_new(h->rows, h->columns);
  for (gsize i = 0; i < basin_array_count(h); i++)
    s->values[i] = 1 - h->values[i] * h->values[i];
  const double weight = samples->tangent_weight * per_sample;
  if (weight > 0)
    error += samples->tangents
                 ? penalise_tangents(mlp, samples->tangents, s, weight, gradient, by_s)
                 : penalise_all_directions(mlp, s, weight, gradient, by_s);

  g_autoptr(BasinArray) delta = basin_array_multiply(BASIN_PRODUCT_ABt, e, &mlp->v);
  for (gsize i = 0; i < basin_array_count(h); i++)
    delta->values[i] = (delta->values[i] - 2 * h->values[i] * by_s->values[i]) * s->values[i];
  basin_array_multiply_into(BASIN_PRODUCT_AtB, h, e, 1, &gradient->v);
  basin_array_multiply_into(BASIN_PRODUCT_AtB, samples->inputs, delta, 1, &gradient->w);
  add_column_sums(e, &gradient->c);
  add_column_sums(delta, &gradient->b);
  return error;
}

double basin_mlp_evaluate(double *parameters, double *gradient, gpointer problem) {
  const BasinMlpProblem *self = problem;
  const BasinMlp mlp = basin_mlp_view(self->shape, parameters);
  BasinMlp slopes = basin_mlp_view(self->shape, gradient);
  return basin_mlp_compute_error(&mlp, self->goal, &slopes);
}

void basin_mlp_fit(BasinMlp *mlp, const BasinMlpGoal *goal, guint iterations) {
  g_autoptr(BasinOptimiser) optimiser =
      basin_optimiser_new(BASIN_METHOD_CONJUGATE_GRADIENT, mlp->count, 0, 0);
  optimiser->steady = TRUE;
  BasinMlpProblem problem = {mlp, goal};
  for (guint i = 0; i < iterations; i++)
    basin_optimiser_step(optimiser, basin_mlp_evaluate, &problem, mlp->parameters);
}

double basin_decay_from_prior(double prior, double target_noise, guint n_samples) {
  return target_noise * target_noise / (n_samples * prior * prior);
}
