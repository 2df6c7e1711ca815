#include <math.h>

#include "analysis/landscape/basin-coupling.h"
#include "analysis/landscape/basin-hebb.h"
#include "analysis/landscape/basin-portrait.h"
#include "analysis/tasks/basin-answers.h"
#include "formats/lessons/basin-stage.h"
#include "formats/workspace/basin-workspace.h"
#include "recurrent/basin-recurrent.h"

static BasinModel *new_pool(guint units) {
  BasinModel *model = basin_model_new(&basin_recurrent_kind);
  basin_model_add_pool(model, "p", units, BASIN_ROLE_INOUT);
  basin_model_add_projection(model, 0, 0);
  return model;
}

static BasinWeights *new_pair(const BasinModel *model, float self, float across, float back,
                              float bias) {
  BasinWeights *weights = basin_weights_new_zero(model);
  float *links = weights->projections[0].values;
  links[0] = links[3] = self;
  links[1] = across;
  links[2] = back;
  weights->pools[0].bias[0] = weights->pools[0].bias[1] = bias;
  return weights;
}

/* Two separate switches: each rests where a = logistic(8a - 4), at 0.5 or 0.5 +- 0.478752. */
static void test_nine_fixed_points(void) {
  g_autoptr(BasinModel) model = new_pool(2);
  g_autoptr(BasinWeights) weights = new_pair(model, 8, 0, 0, -4);
  g_autoptr(BasinPortrait) portrait =
      basin_portrait_new(&(BasinNetwork){model, weights}, NULL, NULL);
  g_assert_cmpuint(portrait->n_fixed, ==, 9);
  g_assert_cmpuint(portrait->n_attractors, ==, 4);
  g_assert_cmpint(portrait->fixed[7].kind, ==, BASIN_FIXED_SADDLE);
  g_assert_cmpint(portrait->fixed[8].kind, ==, BASIN_FIXED_REPELLER);
  for (gsize i = 0; i < G_N_ELEMENTS(portrait->cells); i++) {
    const BasinPortraitCell *cell = &portrait->cells[i];
    if (fabs(cell->at[0] - 0.5) < 1e-3 || fabs(cell->at[1] - 0.5) < 1e-3)
      continue;
    g_assert_cmpint(cell->attractor, >=, 0);
    for (guint axis = 0; axis < 2; axis++)
      g_assert_cmpfloat_with_epsilon(portrait->fixed[cell->attractor].at[axis],
                                     0.5 + copysign(0.478752, cell->at[axis] - 0.5), 1e-5);
  }
}

static void test_energy(void) {
  g_autoptr(BasinModel) model = new_pool(2);
  g_autoptr(BasinWeights) weights = new_pair(model, 1, -3, -3, 2);
  g_autoptr(BasinCoupling) coupling = basin_coupling_new(&(BasinNetwork){model, weights});
  g_assert_true(basin_coupling_is_symmetric(coupling));
  /* -(1 + 0.25 - 3) / 2 - 2 (1 + 0.5) + ln 0.5 */
  g_assert_cmpfloat_with_epsilon(basin_coupling_measure_energy(coupling, (float[]){1, 0.5}),
                                 -2.125 - G_LN2, 1e-12);
  g_autoptr(BasinWeights) lopsided = new_pair(model, 1, -3, -2.9F, 2);
  g_autoptr(BasinCoupling) other = basin_coupling_new(&(BasinNetwork){model, lopsided});
  g_assert_false(basin_coupling_is_symmetric(other));
}

static void test_hebb(void) {
  static const float targets[][4] = {{1, 1, 0, 0}, {1, 1, 0, 0}, {1, 0, 1, 0}};
  g_autoptr(BasinModel) model = new_pool(4);
  g_autoptr(BasinPatternSet) patterns = basin_pattern_set_new();
  g_assert_null(basin_hebb_store(model, patterns, NULL));
  for (guint p = 0; p < G_N_ELEMENTS(targets); p++) {
    BasinPattern *pattern = basin_pattern_new("", p);
    float *values = basin_pattern_add_event(pattern, BASIN_EVENT_TARGET, 0, 4, 0, 1)->values;
    for (guint unit = 0; unit < 4; unit++)
      values[unit] = targets[p][unit];
    basin_pattern_set_add(patterns, pattern);
  }
  g_autoptr(BasinWeights) weights = basin_hebb_store(model, patterns, NULL);
  /* Only units 1 and 4, and 2 and 3, disagree in both different patterns; the rest cancel. */
  for (guint i = 0; i < 4; i++) {
    for (guint j = 0; j < 4; j++)
      g_assert_cmpfloat(weights->projections[0].values[4 * i + j], ==, i + j == 3 ? -8 : 0);
    g_assert_cmpfloat(weights->pools[0].bias[i], ==, 4);
  }
}

static BasinDocument *open_bundled(const char *name) {
  g_autoptr(GFile) file = basin_bundled_dup_file(name);
  return basin_workspace_open(file, NULL, NULL, NULL);
}

static void assert_all_right(const BasinDocument *document) {
  const BasinNetwork network = basin_document_get_network(document);
  g_autoptr(BasinAnswers) answers =
      basin_answers_new(&network, document->patterns, NULL, 0, NULL, NULL);
  g_assert_cmpuint(answers->n_answers, >, 0);
  g_assert_cmpuint(answers->n_correct, ==, answers->n_answers);
}

static void test_small_models(void) {
  static const char *const names[] = {"two-units", "necker", "jets-and-sharks", "pictures"};
  for (gsize i = 0; i < G_N_ELEMENTS(names); i++) {
    g_autoptr(BasinDocument) document = open_bundled(names[i]);
    assert_all_right(document);
  }
  g_autoptr(BasinDocument) pictures = open_bundled("pictures");
  g_assert_true(basin_document_store_hebbian(pictures, NULL));
  g_assert_cmpuint(pictures->current, ==, 1);
  assert_all_right(pictures);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/landscape/nine-fixed-points", test_nine_fixed_points);
  g_test_add_func("/landscape/energy", test_energy);
  g_test_add_func("/landscape/hebb", test_hebb);
  g_test_add_func("/landscape/small-models", test_small_models);
  return g_test_run();
}
