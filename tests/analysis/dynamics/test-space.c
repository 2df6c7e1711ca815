/* The expected values are from numpy's SVD and scipy's pdist and linkage, on the same formula. */
#include <math.h>

#include "analysis/dynamics/basin-similarity.h"
#include "analysis/dynamics/basin-space.h"
#include "numeric/basin-floats.h"
#include "recurrent/basin-recurrent.h"

enum {
  PATTERNS = 7,
  TICKS = 4,
  UNITS = 30
};

static BasinTrace *make_trace(guint units, double amplitude) {
  g_autoptr(BasinModel) model = basin_model_new(&basin_recurrent_kind);
  basin_model_add_pool(model, "pool", units, BASIN_ROLE_HIDDEN);
  g_autoptr(BasinPattern) one = basin_pattern_new("", 0);
  const BasinPattern *patterns[PATTERNS] = {one, one, one, one, one, one, one};
  BasinTrace *trace =
      basin_trace_new(model, patterns, PATTERNS, TICKS,
                      &(BasinRecording){BASIN_RECORD(BASIN_FIELD_ACTIVATION)}, NULL);
  for (guint p = 0; p < PATTERNS; p++) {
    for (guint s = 0; s <= TICKS; s++) {
      float values[UNITS];
      for (guint u = 0; u < units; u++)
        values[u] = (float)(0.5 + amplitude * sin(1 + 0.9 * p * p * (u % 5) + 0.3 * s * u) *
                                      exp(u / -20.0));
      basin_trace_put(trace, BASIN_FIELD_ACTIVATION, p, s, 0, values);
    }
  }
  return trace;
}

static void test_components(void) {
  static const struct {
    guint sample;
    double x, y;
  } scores[] = {
      {0, 0.08627282, 0.30916553}, {13, -0.27874653, -0.50033848}, {34, -0.51585141, 0.0562662}};
  g_autoptr(BasinTrace) trace = make_trace(UNITS, 0.5);
  g_autoptr(BasinComponents) components = basin_components_new(trace, 0);
  g_assert_cmpfloat_with_epsilon(components->explained[0], 0.16004053, 1e-6);
  g_assert_cmpfloat_with_epsilon(components->explained[1], 0.14927974, 1e-6);
  BasinPaths *paths = basin_paths_new(PATTERNS, TICKS);
  basin_paths_project(paths, 0, components, trace);
  for (guint i = 0; i < G_N_ELEMENTS(scores); i++) {
    g_assert_cmpfloat_with_epsilon(paths->x[scores[i].sample], scores[i].x, 1e-5);
    g_assert_cmpfloat_with_epsilon(paths->y[scores[i].sample], scores[i].y, 1e-5);
  }
  basin_paths_free(paths);
}

static void test_no_variance(void) {
  g_autoptr(BasinTrace) trace = make_trace(1, 0);
  g_autoptr(BasinComponents) components = basin_components_new(trace, 0);
  BasinPaths *paths = basin_paths_new(PATTERNS, TICKS);
  basin_paths_project(paths, 0, components, trace);
  g_assert_cmpfloat(components->explained[0], ==, 0);
  g_assert_cmpfloat(paths->x[3], ==, 0);
  basin_paths_free(paths);
}

static void test_dendrogram(void) {
  static const BasinMerge expected[] = {{3, 4, 1.57677388e-4},  {2, 5, 7.39088370e-4},
                                        {1, 6, 2.82902448e-3},  {8, 9, 6.17168042e-2},
                                        {7, 10, 9.43693706e-2}, {0, 11, 1.35567659e-1}};
  g_autoptr(BasinTrace) trace = make_trace(UNITS, 0.5);
  g_autoptr(BasinArray) cosines =
      basin_similarity_new(trace, 0, TICKS, (guint[]){0, 1, 2, 3, 4, 5, 6}, PATTERNS);
  g_assert_cmpfloat_with_epsilon(cosines->values[1], 0.88096823, 1e-7);
  g_assert_cmpfloat_with_epsilon(basin_array_row(cosines, 3)[0], 0.89835238, 1e-7);

  g_autofree BasinMerge *merges = basin_similarity_dup_merges(cosines);
  for (guint i = 0; i < G_N_ELEMENTS(expected); i++) {
    g_assert_cmpuint(MIN(merges[i].left, merges[i].right), ==, expected[i].left);
    g_assert_cmpuint(MAX(merges[i].left, merges[i].right), ==, expected[i].right);
    g_assert_cmpfloat_with_epsilon(merges[i].height, expected[i].height, 1e-7);
  }
  g_autofree guint *order = basin_merges_dup_order(merges, PATTERNS);
  const guint leaves[] = {0, 1, 6, 2, 5, 3, 4};
  g_assert_cmpmem(order, sizeof leaves, leaves, sizeof leaves);
}

/* Every unit of a pattern is clamped to one value, so the patterns lie along the first component.
 */
static void test_large_space(void) {
  enum {
    MANY = 450,
    WIDTH = 2500
  };
  g_autoptr(BasinModel) model = basin_model_new(&basin_recurrent_kind);
  model->intervals = 8;
  model->ticks_per_interval = 1;
  basin_model_add_pool(model, "pool", WIDTH, BASIN_ROLE_INPUT);
  g_autoptr(BasinWeights) weights = basin_weights_new_zero(model);
  g_autoptr(BasinPatternSet) patterns = basin_pattern_set_new();
  for (guint p = 0; p < MANY; p++) {
    BasinPattern *pattern = basin_pattern_new("", p);
    basin_floats_fill(
        WIDTH, (float)p / MANY,
        basin_pattern_add_event(pattern, BASIN_EVENT_HARD, 0, WIDTH, 0, INFINITY)->values);
    basin_pattern_set_add(patterns, pattern);
  }
  g_autoptr(BasinSpace) space =
      basin_space_new(&(BasinNetwork){model, weights}, patterns, NULL, 0, TRUE, 0, NULL, NULL);
  g_assert_cmpuint(space->trace->n_patterns, ==, BASIN_SPACE_COMPARED);
  for (guint i = 0; i < BASIN_SPACE_COMPARED; i++)
    g_assert_cmpuint(space->trace->patterns[i]->number, ==, basin_space_locate(space, i));
  const BasinPaths *paths = space->paths;
  for (gsize i = 0; i < (gsize)MANY * paths->n_states; i++) {
    const gsize pattern = i / paths->n_states;
    g_assert_cmpfloat_with_epsilon(paths->x[i] - paths->x[0], sqrt(WIDTH) * (double)pattern / MANY,
                                   1e-4);
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/space/components", test_components);
  g_test_add_func("/space/no-variance", test_no_variance);
  g_test_add_func("/space/dendrogram", test_dendrogram);
  g_test_add_func("/space/large", test_large_space);
  return g_test_run();
}
