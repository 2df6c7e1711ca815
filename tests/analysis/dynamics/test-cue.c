#include <math.h>

#include "analysis/dynamics/basin-cue.h"
#include "network/basin-run.h"
#include "support/basin-rival-network.h"

enum {
  MANY = 10000
};

static BasinPattern *make_long_cue(void) {
  BasinPattern *pattern = basin_pattern_new("long", 0);
  basin_pattern_add_event(pattern, BASIN_EVENT_HARD, 0, MANY, 0, 1);
  basin_pattern_add_event(pattern, BASIN_EVENT_TARGET, 0, MANY, 1, 1);
  for (guint u = 0; u < MANY; u++)
    pattern->events[0].values[u] = pattern->events[1].values[u] = 0.5f;
  return pattern;
}

static void test_blend(void) {
  g_autoptr(BasinPatternSet) set = basin_rival_patterns_new();
  g_autoptr(BasinPattern) blend =
      basin_cue_blend(basin_pattern_set_get(set, 0), basin_pattern_set_get(set, 1), 0.75);
  const float input[] = {0.25f, 0.75f, 0}, target[] = {0, 1, 0};
  g_assert_cmpstr(blend->name, ==, "b");
  g_assert_cmpmem(blend->events[0].values, sizeof input, input, sizeof input);
  g_assert_cmpmem(blend->events[1].values, sizeof target, target, sizeof target);
}

static void test_erase(void) {
  g_autoptr(BasinPattern) less = make_long_cue();
  g_autoptr(BasinPattern) more = make_long_cue();
  basin_cue_erase(less, 0.2, 5);
  basin_cue_erase(more, 0.3, 5);
  guint erased = 0;
  for (guint u = 0; u < MANY; u++) {
    erased += isnan(more->events[0].values[u]) != 0;
    g_assert_true(!isnan(less->events[0].values[u]) || isnan(more->events[0].values[u]));
    g_assert_cmpfloat(more->events[1].values[u], ==, 0.5);
  }
  g_assert_cmpfloat_with_epsilon(erased, 0.3 * MANY, 4 * sqrt(0.21 * MANY));
  basin_cue_erase(more, 1, 5);
  basin_cue_tidy(more, TRUE);
  g_assert_cmpuint(more->n_events, ==, 1);
  g_assert_cmpint(more->events[0].kind, ==, BASIN_EVENT_TARGET);
}

static void test_noise(void) {
  g_autoptr(BasinPattern) slight = make_long_cue();
  g_autoptr(BasinPattern) heavy = make_long_cue();
  basin_cue_add_noise(slight, 0.1, 5);
  basin_cue_add_noise(heavy, 2, 5);
  double squares = 0;
  for (guint u = 0; u < MANY; u++) {
    squares += pow(slight->events[0].values[u] - 0.5, 2);
    g_assert_cmpfloat(fabs(heavy->events[0].values[u] - 0.5), <=, 0.5);
  }
  g_assert_cmpfloat_with_epsilon(sqrt(squares / MANY), 0.1, 0.003);
}

static void test_paint_and_clamp(void) {
  g_autoptr(BasinModel) model = basin_rival_model_new();
  g_autoptr(BasinWeights) weights = basin_rival_weights_new(model);
  g_autoptr(BasinPatternSet) set = basin_rival_patterns_new();
  g_autoptr(BasinPattern) cue = basin_pattern_copy(basin_pattern_set_get(set, 0));
  basin_cue_paint(cue, model, (BasinUnit){0, 2}, BASIN_EVENT_SOFT, 3);
  basin_cue_clamp_from(cue, model, (BasinUnit){0, 0}, 7, 0);
  g_autoptr(BasinTrace) trace = basin_run_pattern(&(BasinNetwork){model, weights}, cue, NULL);
  g_assert_cmpfloat(basin_trace_get(trace, BASIN_FIELD_NET_INPUT, 0, 0, 0)[2], ==, 2 + 3);
  g_assert_true(isnan(basin_trace_get(trace, BASIN_FIELD_SOFT_INPUT, 0, 2, 0)[2]));
  g_assert_cmpfloat(basin_trace_get(trace, BASIN_FIELD_ACTIVATION, 0, 6, 0)[0], >, 0.9);
  g_assert_cmpfloat(basin_trace_get(trace, BASIN_FIELD_ACTIVATION, 0, 7, 0)[0], <, 1e-6);
  g_assert_cmpfloat(basin_trace_get(trace, BASIN_FIELD_ACTIVATION, 0, 20, 0)[0], <, 1e-6);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/cue/blend", test_blend);
  g_test_add_func("/cue/erase", test_erase);
  g_test_add_func("/cue/noise", test_noise);
  g_test_add_func("/cue/paint-and-clamp", test_paint_and_clamp);
  return g_test_run();
}
