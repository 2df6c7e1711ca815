#include "analysis/dynamics/basin-components.h"

#include <math.h>

#include "numeric/basin-random.h"

#define MOST_FITTED_VALUES 4e6
/* Directions followed at once; those past the second only speed up convergence. */
#define DIRECTIONS 12
#define MOST_ITERATIONS 60

guint basin_components_count_fitted(guint units, guint ticks) {
  return (guint)ceil(MOST_FITTED_VALUES / units / (ticks + 1));
}

static BasinArray *dup_samples(const BasinTrace *trace, guint pool) {
  guint units = trace->model->pools[pool].units, states = trace->ticks + 1;
  guint count = MIN(basin_components_count_fitted(units, trace->ticks), trace->n_patterns);
  BasinArray *samples = basin_array_new(count * states, units);
  for (guint row = 0; row < samples->rows; row++) {
    guint pattern = (guint)((guint64)(row / states) * trace->n_patterns / count);
    const float *values =
        basin_trace_get(trace, BASIN_FIELD_ACTIVATION, pattern, row % states, pool);
    for (guint u = 0; u < units; u++)
      basin_array_row(samples, row)[u] = values[u];
  }
  return samples;
}

/* Subspace iteration: a whole decomposition would cost the square of the pool's size per sample.
 * The rows of `vt` are the leading components, and `s` their sums of squares. */
static BasinSvd find_leading_directions(const BasinArray *samples) {
  g_autoptr(BasinArray) guess =
      basin_array_new(MIN(DIRECTIONS, samples->columns), samples->columns);
  BasinRandom random = {basin_key_mix_text(0, "components")};
  for (gsize i = 0; i < basin_array_count(guess); i++)
    guess->values[i] = basin_random_gaussian(&random);

  BasinSvd svd = basin_array_decompose(guess);
  for (guint iteration = 0; iteration < MOST_ITERATIONS; iteration++) {
    g_autoptr(BasinArray) scores = basin_array_multiply(BASIN_PRODUCT_ABt, samples, svd.vt);
    g_autoptr(BasinArray) pulled = basin_array_multiply(BASIN_PRODUCT_AtB, scores, samples);
    g_auto(BasinSvd) before = svd;
    svd = basin_array_decompose(pulled);
    double moved = 0;
    for (guint i = 0; i < MIN(svd.vt->rows, 2) * svd.vt->columns; i++)
      moved = fmax(moved, fabs(svd.vt->values[i] - before.vt->values[i]));
    if (moved < 1e-6)
      break;
  }
  return svd;
}

BasinComponents *basin_components_new(const BasinTrace *trace, guint pool) {
  g_autoptr(BasinArray) samples = dup_samples(trace, pool);
  BasinComponents *self = g_atomic_rc_box_new0(BasinComponents);
  self->pool = pool;
  self->mean = basin_array_centre(samples);
  self->axes = basin_array_new(2, samples->columns);
  double total = pow(basin_array_norm(samples), 2);
  if (!(total > 0))
    return self;

  g_auto(BasinSvd) svd = find_leading_directions(samples);
  for (guint i = 0; i < MIN(svd.vt->rows, 2); i++) {
    memcpy(basin_array_row(self->axes, i), basin_array_row(svd.vt, i),
           samples->columns * sizeof(double));
    self->explained[i] = svd.s->values[i] / total;
  }
  return self;
}

BasinComponents *basin_components_ref(const BasinComponents *components) {
  return g_atomic_rc_box_acquire((gpointer)components);
}

static void clear_components(gpointer data) {
  BasinComponents *self = data;
  basin_array_free(self->mean);
  basin_array_free(self->axes);
}

void basin_components_unref(BasinComponents *components) {
  g_atomic_rc_box_release_full(components, clear_components);
}

BasinPaths *basin_paths_new(guint n_patterns, guint ticks) {
  const gsize count = (gsize)n_patterns * (ticks + 1);
  BasinPaths *paths = g_new(BasinPaths, 1);
  *paths = (BasinPaths){n_patterns, ticks + 1, g_new(double, count), g_new(double, count)};
  return paths;
}

void basin_paths_project(BasinPaths *paths, guint first, const BasinComponents *components,
                         const BasinTrace *trace) {
  const gsize states = paths->n_states, count = trace->n_patterns * states;
  const double *across = basin_array_row(components->axes, 0);
  const double *up = basin_array_row(components->axes, 1);
  for (gsize i = 0; i < count; i++) {
    const float *values =
        basin_trace_get(trace, BASIN_FIELD_ACTIVATION, i / states, i % states, components->pool);
    double x = 0, y = 0;
    for (guint u = 0; u < components->axes->columns; u++) {
      double centred = values[u] - components->mean->values[u];
      x += centred * across[u];
      y += centred * up[u];
    }
    paths->x[first * states + i] = x;
    paths->y[first * states + i] = y;
  }
}

void basin_paths_free(BasinPaths *paths) {
  g_free(paths->x);
  g_free(paths->y);
  g_free(paths);
}
