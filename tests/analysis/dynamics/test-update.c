#include <math.h>

#include "analysis/dynamics/basin-course.h"
#include "analysis/dynamics/basin-update.h"
#include "network/basin-trainer.h"
#include "support/basin-rival-network.h"
#include "support/basin-sample-network.h"

/* The explanation must add up to what the engine did, for every unit at every state. */
static void test_terms_add_up(void) {
  g_autoptr(BasinModel) model = basin_sample_model_new(13);
  g_autoptr(BasinPatternSet) patterns = basin_sample_patterns_new(model, 4);
  g_autoptr(BasinWeights) intact = basin_weights_new_random(model, 3);
  g_autoptr(BasinDamage) damage = basin_damage_new();
  g_ptr_array_add(damage->lesions, basin_lesion_parse(model, "sever=0.3", 1, TRUE, NULL));
  g_autoptr(BasinWeights) weights = basin_damage_apply(damage, model, intact);
  g_autoptr(BasinTrace) trace = basin_run_pattern(&(BasinNetwork){model, intact, damage},
                                                  basin_pattern_set_get(patterns, 3), NULL);
  for (guint state = 1; state <= trace->ticks; state++) {
    for (guint unit = 0; unit < 5; unit++) {
      g_auto(BasinUpdate) update =
          basin_update_explain(trace, 0, state, (BasinUnit){2, unit}, weights);
      gboolean clamped = state >= 9 && state < 12;
      g_assert_cmpint(update.kind, ==, clamped ? BASIN_UPDATE_CLAMPED : BASIN_UPDATE_FREE);
      if (!clamped)
        g_assert_cmpfloat_with_epsilon(update.net_input,
                                       (update.new_input + 2 * update.net_input_before) / 3, 1e-5);
      const BasinContribution *senders = (BasinContribution *)update.contributions->data;
      for (guint i = 1; i < update.contributions->len; i++)
        g_assert_cmpfloat(fabsf(senders[i].product), <=, fabsf(senders[i - 1].product));
    }
  }
}

static void test_changes_are_trainings(void) {
  g_autoptr(BasinModel) model = basin_sample_model_new(13);
  model->training.learning_rate = 0.1;
  model->projections[1].learning_rate = 0.3;
  g_autoptr(BasinPatternSet) patterns = basin_sample_patterns_new(model, 1);
  g_autoptr(BasinWeights) before = basin_weights_new_random(model, 3);
  BasinRun run = {{model, before}, basin_pattern_set_get_all(patterns), 1, {BASIN_RECORD_ALL}};
  g_autoptr(BasinTrace) trace = basin_run(&run, NULL);
  g_autoptr(BasinWeights) changes = basin_update_dup_weight_changes(trace, 0, 0, before);

  g_autoptr(BasinTrainer) trainer =
      basin_trainer_new(&run.network, patterns, &(BasinProgress){1}, 1, NULL);
  g_assert_true(basin_trainer_advance(trainer, 1, NULL, NULL));
  const BasinWeights *after = basin_trainer_get_weights(trainer);
  for (guint j = 0; j < model->n_projections; j++) {
    double largest = 0;
    for (gsize i = 0; i < basin_model_count_cells(model, j); i++) {
      float change = changes->projections[j].values[i];
      g_assert_cmpfloat_with_epsilon(
          after->projections[j].values[i] - before->projections[j].values[i], change, 1e-6);
      largest = fmax(largest, fabsf(change));
    }
    g_assert_cmpfloat(largest, >, 1e-4);
  }
  for (guint p = 0; p < model->n_pools; p++)
    g_assert_cmpfloat_with_epsilon(after->pools[p].bias[0] - before->pools[p].bias[0],
                                   changes->pools[p].bias[0], 1e-6);
}

/* With no links, the clamp's net input of -17.73 halves its distance to the bias of 2 at each tick
 * from state 2 on: -7.86, -2.93, -0.47, 0.77, 1.38, 1.69, 1.85. The activations are 0.00, 0.05,
 * 0.39, 0.68, 0.80, 0.84 and 0.86, so state 4 is the first above 0.1, and the step into state 8 is
 * the first below 0.05 an interval. */
static void test_course(void) {
  g_autoptr(BasinModel) model = basin_rival_model_new();
  g_autoptr(BasinWeights) weights = basin_rival_weights_new(model);
  g_autoptr(BasinPatternSet) patterns = basin_rival_patterns_new();
  g_autoptr(BasinDamage) damage = basin_damage_new();
  g_ptr_array_add(damage->lesions, basin_lesion_parse(model, "sever=1", 1, TRUE, NULL));
  BasinRun run = {{model, weights}, basin_pattern_set_get_all(patterns), 1, {BASIN_RECORD_FORWARD}};
  g_autoptr(BasinTrace) intact = basin_run(&run, NULL);
  run.network.damage = damage;
  g_autoptr(BasinTrace) unlinked = basin_run(&run, NULL);
  run.ticks = 5;
  g_autoptr(BasinTrace) brief = basin_run(&run, NULL);

  BasinParting parting = basin_course_find_parting(intact, unlinked, 0);
  g_assert_cmpint(parting.state, ==, 4);
  g_assert_cmpuint(parting.unit.unit, ==, 1);
  g_assert_cmpint(basin_course_find_parting(intact, intact, 0).state, ==, -1);
  g_assert_cmpint(basin_course_find_settling(intact, 0, BASIN_SETTLED_SPEED), ==, 0);
  g_assert_cmpint(basin_course_find_settling(unlinked, 0, BASIN_SETTLED_SPEED), ==, 7);
  g_assert_cmpint(basin_course_find_settling(brief, 0, BASIN_SETTLED_SPEED), ==, brief->ticks);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/update/terms-add-up", test_terms_add_up);
  g_test_add_func("/update/changes-are-trainings", test_changes_are_trainings);
  g_test_add_func("/update/course", test_course);
  return g_test_run();
}
