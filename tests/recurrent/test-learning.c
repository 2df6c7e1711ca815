#include <math.h>

#include "network/basin-error.h"
#include "network/basin-trainer.h"
#include "support/basin-sample-network.h"

static BasinTrainer *start(const BasinNetwork *network, const BasinPatternSet *patterns,
                           guint threads) {
  g_autoptr(GError) error = NULL;
  BasinTrainer *trainer =
      basin_trainer_new(network, patterns, &(BasinProgress){.seed = 1}, threads, &error);
  g_assert_no_error(error);
  return trainer;
}

static BasinWeights *train(const BasinNetwork *network, const BasinPatternSet *patterns,
                           guint epochs, guint threads) {
  g_autoptr(BasinTrainer) trainer = start(network, patterns, threads);
  for (guint epoch = 0; epoch < epochs; epoch++)
    g_assert_true(basin_trainer_advance(trainer, BASIN_REST_OF_EPOCH, NULL, NULL));
  return basin_weights_ref(basin_trainer_get_weights(trainer));
}

static double sum_error(const BasinNetwork *network, const BasinPatternSet *patterns) {
  const guint count = basin_pattern_set_count(patterns);
  const BasinRun run = {*network, basin_pattern_set_get_all(patterns), count, {.errors = TRUE}};
  g_autoptr(BasinTrace) trace = basin_run(&run, NULL);
  double sum = 0;
  for (guint i = 0; i < count; i++)
    sum += network->model->training.error == BASIN_MEASURE_SQUARED ? trace->errors[i].squared
                                                                   : trace->errors[i].cross_entropy;
  return sum;
}

/* `before` belongs to the network's weights, which are nudged in place. */
static void check_gradient(const BasinNetwork *network, const BasinPatternSet *patterns,
                           gsize count, float *before, const float *after) {
  const BasinModel *model = network->model;
  const double scale =
      model->ticks_per_interval / (model->training.error == BASIN_MEASURE_SQUARED ? 2.0 : 1.0);
  double largest = 0, worst = 0;
  for (gsize i = 0; i < count; i++) {
    const float kept = before[i], step = 0.01F;
    before[i] = kept + step;
    const double above = sum_error(network, patterns);
    before[i] = kept - step;
    const double below = sum_error(network, patterns);
    before[i] = kept;
    const double expected = -scale * (above - below) / (2 * step);
    largest = MAX(largest, fabs(expected));
    worst = MAX(worst, fabs(after[i] - kept - expected));
  }
  g_assert_cmpfloat(largest, >, 0.02);
  g_assert_cmpfloat(worst, <, 0.01 * largest);
}

static void test_gradient(gconstpointer variant) {
  g_autoptr(BasinModel) model = basin_sample_model_new(6);
  model->averaging = GPOINTER_TO_UINT(variant) / 2;
  model->training = (BasinTraining){
      .learning_rate = 1, .weight_range = 2, .error = GPOINTER_TO_UINT(variant) % 2};
  /* The derivatives hold state 0 fixed, so it must not follow the learned biases. */
  model->pools[1].initial_activation = model->pools[3].initial_activation = 0.4;
  g_autoptr(BasinPatternSet) patterns = basin_sample_patterns_new(model, 4);
  g_autoptr(BasinWeights) before = basin_weights_new_random(model, 1);
  const BasinNetwork network = {model, before};
  g_autoptr(BasinWeights) after = train(&network, patterns, 1, 1);
  for (guint i = 0; i < model->n_projections; i++)
    check_gradient(&network, patterns, basin_model_count_cells(model, i),
                   before->projections[i].values, after->projections[i].values);
  for (guint pool = 1; pool <= 3; pool += 2)
    check_gradient(&network, patterns, model->pools[pool].units, before->pools[pool].bias,
                   after->pools[pool].bias);
  g_assert_cmpfloat(after->pools[2].bias[0], ==, -0.5);
}

static void test_decay_momentum_and_margin(void) {
  g_autoptr(BasinModel) model = basin_sample_model_new(3);
  /* Every miss is inside this margin, which leaves decay and momentum alone. */
  model->training = (BasinTraining){.learning_rate = 0.5,
                                    .momentum = 0.5,
                                    .weight_decay = 0.1,
                                    .weight_range = 1,
                                    .error_margin = 1};
  model->projections[1].learning_rate = 0;
  g_autoptr(BasinPatternSet) patterns = basin_sample_patterns_new(model, 2);
  g_autoptr(BasinWeights) before = basin_weights_new_random(model, 1);
  g_autoptr(BasinWeights) after = train(&(BasinNetwork){model, before}, patterns, 2, 1);
  g_assert_cmpfloat_with_epsilon(after->projections[0].values[4],
                                 0.76 * before->projections[0].values[4], 1e-7);
  g_assert_cmpfloat_with_epsilon(after->pools[1].bias[2], 0.76 * before->pools[1].bias[2], 1e-7);
  g_assert_cmpfloat(after->projections[1].values[4], ==, before->projections[1].values[4]);
  g_assert_cmpfloat(after->pools[2].bias[0], ==, -0.5);
}

static void test_same_bytes_at_any_thread_count(gconstpointer update_every) {
  /* A few patterns share the products of a large network; many are shared out in groups. */
  const gboolean is_few =
      GPOINTER_TO_UINT(update_every) == 1 || GPOINTER_TO_UINT(update_every) == 3;
  g_autoptr(BasinModel) model = basin_sample_model_new(is_few ? 750 : 150);
  model->training.update_every = GPOINTER_TO_UINT(update_every);
  model->training.learning_rate = 0.001;
  model->training.momentum = 0.5;
  g_autoptr(BasinPatternSet) patterns = basin_sample_patterns_new(model, is_few ? 4 : 67);
  g_autoptr(BasinWeights) before = basin_weights_new_random(model, 1);
  g_autoptr(BasinWeights) alone = train(&(BasinNetwork){model, before}, patterns, 2, 1);
  g_autoptr(BasinWeights) shared = train(&(BasinNetwork){model, before}, patterns, 2, 0);
  g_assert_false(basin_weights_equal(before, alone));
  g_assert_true(basin_weights_equal(alone, shared));
}

static void test_resuming_anywhere_gives_the_same_bytes(void) {
  g_autoptr(BasinModel) model = basin_sample_model_new(10);
  model->training.update_every = 3;
  model->training.momentum = 0.9;
  g_autoptr(BasinPatternSet) patterns = basin_sample_patterns_new(model, 7);
  g_autoptr(BasinWeights) weights = basin_weights_new_random(model, 1);
  g_autoptr(BasinWeights) straight = train(&(BasinNetwork){model, weights}, patterns, 3, 1);

  g_autoptr(GCancellable) cancelled = g_cancellable_new();
  g_cancellable_cancel(cancelled);
  g_autoptr(BasinTrainer) trainer = start(&(BasinNetwork){model, weights}, patterns, 1);
  for (guint presented = 0; presented < 21; presented++) {
    g_assert_true(basin_trainer_advance(trainer, BASIN_REST_OF_EPOCH, cancelled, NULL));
    g_assert_cmpuint(basin_trainer_get_progress(trainer)->position, ==, presented % 7);
    g_assert_true(basin_trainer_advance(trainer, 1, NULL, NULL));
    g_autoptr(BasinTrainer) old = trainer;
    trainer = basin_trainer_new(&(BasinNetwork){model, basin_trainer_get_weights(old)}, patterns,
                                basin_trainer_get_progress(old), 1, NULL);
  }
  g_assert_cmpuint(basin_trainer_get_progress(trainer)->epoch, ==, 3);
  g_assert_true(basin_weights_equal(straight, basin_trainer_get_weights(trainer)));
}

static void count_presentations(BasinOrder order, guint epochs, guint *counts) {
  g_autoptr(BasinModel) model = basin_sample_model_new(2);
  model->training.order = order;
  g_autoptr(BasinPatternSet) patterns = basin_sample_patterns_new(model, 3);
  for (guint i = 0; i < 3; i++)
    ((BasinPattern *)patterns->patterns->pdata[i])->frequency = i * i;
  g_autoptr(BasinWeights) weights = basin_weights_new_random(model, 1);
  g_autoptr(BasinTrainer) trainer = start(&(BasinNetwork){model, weights}, patterns, 1);
  for (guint epoch = 0; epoch < epochs; epoch++) {
    counts[basin_trainer_get_next_pattern(trainer)]++;
    g_assert_true(basin_trainer_advance(trainer, BASIN_REST_OF_EPOCH, NULL, NULL));
  }
}

static void test_orders(void) {
  guint first[3][3] = {0};
  for (BasinOrder order = BASIN_ORDER_SEQUENTIAL; order <= BASIN_ORDER_SAMPLED; order++)
    count_presentations(order, 600, first[order]);
  g_assert_cmpuint(first[BASIN_ORDER_SEQUENTIAL][0], ==, 600);
  for (guint i = 0; i < 3; i++)
    g_assert_cmpfloat_with_epsilon(first[BASIN_ORDER_PERMUTED][i], 200.0, 40);
  g_assert_cmpuint(first[BASIN_ORDER_SAMPLED][0], ==, 0);
  g_assert_cmpfloat_with_epsilon(first[BASIN_ORDER_SAMPLED][2], 480.0, 35);
}

static void test_dead_links_and_signs_hold(void) {
  g_autoptr(BasinModel) model = basin_sample_model_new(12);
  model->training.learning_rate = 0.1;
  model->training.momentum = 0.5;
  model->projections[0].sign = BASIN_SIGN_NEGATIVE;
  g_autoptr(BasinPatternSet) patterns = basin_sample_patterns_new(model, 5);
  g_autoptr(BasinWeights) intact = basin_weights_new_random(model, 1);
  g_autoptr(BasinDamage) damage = basin_damage_new();
  g_ptr_array_add(damage->lesions, basin_lesion_new(BASIN_LESION_SEVER, 0.5, 1));
  g_ptr_array_add(damage->lesions, basin_lesion_new(BASIN_LESION_ABLATE, 0.5, 1));
  g_autoptr(BasinWeights) damaged = basin_damage_apply(damage, model, intact);
  g_autoptr(BasinWeights) trained = train(&(BasinNetwork){model, intact, damage}, patterns, 10, 1);

  g_assert_cmpmem(trained->pools[1].ablated, 12, damaged->pools[1].ablated, 12);
  guint moved = 0;
  for (guint i = 0; i < 7 * 12; i++) {
    const float weight = trained->projections[0].values[i];
    g_assert_cmpfloat(weight, <=, 0);
    if (!damaged->projections[0].present[i] || damaged->pools[1].ablated[i % 12])
      g_assert_cmpfloat(weight, ==, damaged->projections[0].values[i]);
    moved += weight != damaged->projections[0].values[i];
  }
  g_assert_cmpuint(moved, >, 10);
}

static void test_criterion_and_divergence(void) {
  g_autoptr(BasinModel) model = basin_sample_model_new(20);
  model->training.error = BASIN_MEASURE_SQUARED;
  model->training.learning_rate = 0.1;
  model->training.error_criterion = 4;
  g_autoptr(BasinPatternSet) patterns = basin_sample_patterns_new(model, 2);
  g_autoptr(BasinWeights) weights = basin_weights_new_random(model, 1);
  g_autoptr(BasinTrainer) trainer = start(&(BasinNetwork){model, weights}, patterns, 1);
  const BasinProgress *progress = basin_trainer_get_progress(trainer);
  while (!basin_trainer_has_converged(trainer)) {
    g_assert_cmpuint(progress->epoch, <, 1000);
    g_assert_true(basin_trainer_advance(trainer, BASIN_REST_OF_EPOCH, NULL, NULL));
    g_assert_cmpint(basin_trainer_has_converged(trainer), ==, progress->last.squared < 4);
  }
  g_assert_cmpuint(progress->epoch, >, 1);

  g_autoptr(BasinModel) wild = basin_model_copy(model);
  wild->training.weight_decay = 1000;
  g_autoptr(BasinTrainer) doomed = start(&(BasinNetwork){wild, weights}, patterns, 1);
  g_autoptr(GError) error = NULL;
  for (guint epoch = 0; epoch < 100 && !error; epoch++)
    basin_trainer_advance(doomed, BASIN_REST_OF_EPOCH, NULL, &error);
  g_assert_error(error, BASIN_ERROR, BASIN_ERROR_DIVERGED);
  g_assert_true(basin_weights_are_finite(basin_trainer_get_weights(doomed)));
  g_assert_false(basin_weights_equal(weights, basin_trainer_get_weights(doomed)));
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_data_func("/learning/gradient/net-input/cross-entropy", GUINT_TO_POINTER(0),
                       test_gradient);
  g_test_add_data_func("/learning/gradient/net-input/squared", GUINT_TO_POINTER(1), test_gradient);
  g_test_add_data_func("/learning/gradient/activation/cross-entropy", GUINT_TO_POINTER(2),
                       test_gradient);
  g_test_add_data_func("/learning/gradient/activation/squared", GUINT_TO_POINTER(3), test_gradient);
  g_test_add_func("/learning/decay-momentum-margin", test_decay_momentum_and_margin);
  g_test_add_data_func("/learning/threads/per-epoch", GUINT_TO_POINTER(0),
                       test_same_bytes_at_any_thread_count);
  g_test_add_data_func("/learning/threads/per-pattern", GUINT_TO_POINTER(1),
                       test_same_bytes_at_any_thread_count);
  g_test_add_data_func("/learning/threads/per-3", GUINT_TO_POINTER(3),
                       test_same_bytes_at_any_thread_count);
  g_test_add_data_func("/learning/threads/per-25", GUINT_TO_POINTER(25),
                       test_same_bytes_at_any_thread_count);
  g_test_add_func("/learning/resuming", test_resuming_anywhere_gives_the_same_bytes);
  g_test_add_func("/learning/orders", test_orders);
  g_test_add_func("/learning/dead-links-and-signs", test_dead_links_and_signs_hold);
  g_test_add_func("/learning/criterion-and-divergence", test_criterion_and_divergence);
  return g_test_run();
}
