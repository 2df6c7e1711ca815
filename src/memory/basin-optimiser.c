#include "memory/basin-optimiser.h"

#include <string.h>

/* Delta-bar-delta: a rate grows by a share of its starting value while the gradient keeps its
 * sign, and is cut by a share of itself when the sign turns. */
#define RATE_GROWTH 0.1
#define RATE_CUT 0.3
#define GRADIENT_MEMORY 0.7

#define FIRST_STEP_LENGTH 0.01
#define MOST_STEP_GROWTH 10
#define SUFFICIENT_FALL 1e-4
#define MOST_HALVINGS 40
#define FLAT 1e-24 /* a squared gradient */

BasinOptimiser *basin_optimiser_new(BasinMethod method, gsize count, double rate, double momentum) {
  BasinOptimiser *self = g_new(BasinOptimiser, 1);
  double *block = g_new0(double, 5 * count);
  *self = (BasinOptimiser){method,
                           count,
                           rate,
                           momentum,
                           .change = block,
                           .rates = block + count,
                           .gradient = block + 2 * count,
                           .trial = block + 3 * count,
                           .trial_gradient = block + 4 * count};
  return self;
}

void basin_optimiser_free(BasinOptimiser *optimiser) {
  g_free(optimiser->change);
  g_free(optimiser);
}

static void descend(BasinOptimiser *self, double *parameters) {
  for (gsize i = 0; i < self->count; i++) {
    self->change[i] = self->momentum * self->change[i] - self->rate * self->gradient[i];
    parameters[i] += self->change[i];
  }
}

static void adapt_rates(BasinOptimiser *self, double *parameters) {
  for (gsize i = 0; i < self->count; i++) {
    const double agreement = self->change[i] * self->gradient[i];
    if (self->rates[i] <= 0)
      self->rates[i] = self->rate;
    if (agreement > 0)
      self->rates[i] += RATE_GROWTH * self->rate;
    else if (agreement < 0)
      self->rates[i] *= 1 - RATE_CUT;
    self->change[i] += (1 - GRADIENT_MEMORY) * (self->gradient[i] - self->change[i]);
    parameters[i] -= self->rates[i] * self->gradient[i];
  }
}

static double dot(const double *a, const double *b, gsize count) {
  double sum = 0;
  for (gsize i = 0; i < count; i++)
    sum += a[i] * b[i];
  return sum;
}

static double try_step(BasinOptimiser *self, BasinObjective objective, gpointer data,
                       const double *parameters, double length) {
  for (gsize i = 0; i < self->count; i++)
    self->trial[i] = parameters[i] + length * self->change[i];
  self->passes++;
  return objective(self->trial, self->trial_gradient, data);
}

/* One secant step on the slope along the direction, then halving until the error falls enough. */
static void search_line(BasinOptimiser *self, BasinObjective objective, gpointer data,
                        double *parameters) {
  const gsize count = self->count;
  double *direction = self->change;
  const double steepness = dot(self->gradient, self->gradient, count);
  if (steepness < FLAT)
    return;
  if (dot(self->gradient, direction, count) >= 0)
    for (gsize i = 0; i < count; i++)
      direction[i] = -self->gradient[i];

  const double slope = dot(self->gradient, direction, count);
  double length = self->rates[0] > 0 ? self->rates[0] : FIRST_STEP_LENGTH;
  try_step(self, objective, data, parameters, length);
  const double next_slope = dot(self->trial_gradient, direction, count);
  length *=
      next_slope > slope ? MIN(slope / (slope - next_slope), MOST_STEP_GROWTH) : MOST_STEP_GROWTH;
  double error = try_step(self, objective, data, parameters, length);
  for (int i = 0; i < MOST_HALVINGS && !(error <= self->error + SUFFICIENT_FALL * length * slope);
       i++) {
    length /= 2;
    error = try_step(self, objective, data, parameters, length);
  }

  const double *next = self->trial_gradient;
  const double kept = MAX((dot(next, next, count) - dot(next, self->gradient, count)), 0);
  for (gsize i = 0; i < count; i++)
    direction[i] = kept / steepness * direction[i] - next[i];
  memcpy(parameters, self->trial, count * sizeof(double));
  memcpy(self->gradient, next, count * sizeof(double));
  self->error = error;
  self->rates[0] = length;
}

void basin_optimiser_step(BasinOptimiser *optimiser, BasinObjective objective, gpointer data,
                          double *parameters) {
  const gboolean searches = optimiser->method == BASIN_METHOD_CONJUGATE_GRADIENT;
  if (!(searches && optimiser->steady && optimiser->passes > 0)) {
    optimiser->error = objective(parameters, optimiser->gradient, data);
    optimiser->passes++;
  }
  if (searches)
    search_line(optimiser, objective, data, parameters);
  else if (optimiser->method == BASIN_METHOD_DELTA_BAR_DELTA)
    adapt_rates(optimiser, parameters);
  else
    descend(optimiser, parameters);
}
