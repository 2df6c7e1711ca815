/* PDPTool's own patterns and weights for the network of Rogers et al. (2004). */
#include <math.h>

#include "analysis/tasks/basin-answers.h"
#include "formats/basin-project.h"
#include "network/basin-trainer.h"
#include "support/basin-test-bundled.h"
#include "support/basin-test-cli.h"

static BasinProject *open_rogers(void) {
  g_autofree char *path = basin_test_dup_shared("data/rogers/rogers.basin");
  if (!path)
    return NULL;
  g_autoptr(GFile) file = g_file_new_for_path(path);
  return basin_test_open_project(file);
}

static BasinErrors expect_all_right(const BasinProject *project, const BasinWeights *weights) {
  g_autoptr(BasinAnswers) answers = basin_answers_new(&(BasinNetwork){project->model, weights},
                                                      project->patterns, NULL, 0, NULL, NULL);
  g_assert_cmpuint(answers->n_correct, ==, 144);
  BasinErrors sum = {0};
  for (guint i = 0; i < answers->n_answers; i++) {
    sum.squared += answers->answers[i].errors.squared;
    sum.cross_entropy += answers->answers[i].errors.cross_entropy;
  }
  return sum;
}

static void test_saved_weights(void) {
  g_autoptr(BasinProject) project = open_rogers();
  if (!project)
    return;
  g_autofree char *path = basin_test_dup_shared("data/rogers/saved-by-pdptool.mat");
  g_autoptr(GFile) file = g_file_new_for_path(path);
  g_autoptr(BasinWeights) weights = basin_weights_load(file, project->model, NULL, NULL);
  const BasinErrors errors = expect_all_right(project, weights);
  g_test_message("squared error %.4f, cross-entropy %.3f", errors.squared, errors.cross_entropy);
  g_assert_cmpfloat_with_epsilon(errors.squared, 128.279, 0.001);
  g_assert_cmpfloat_with_epsilon(errors.cross_entropy, 1987.32, 0.01);
}

static void train_until(BasinTrainer *trainer, guint epoch) {
  while (basin_trainer_get_progress(trainer)->epoch < epoch)
    g_assert_true(basin_trainer_advance(trainer, BASIN_REST_OF_EPOCH, NULL, NULL));
}

static double get_deviation(const BasinProjectionWeights *projection) {
  const gsize count = (gsize)projection->senders * projection->receivers;
  double sum = 0, squares = 0;
  for (gsize i = 0; i < count; i++) {
    sum += projection->values[i];
    squares += (double)projection->values[i] * projection->values[i];
  }
  return sqrt((squares - sum * sum / (double)count) / (double)count);
}

static void test_training_from_new_weights(void) {
  g_autoptr(BasinProject) project = open_rogers();
  if (!project)
    return;
  g_autoptr(BasinWeights) start = basin_weights_new_random(project->model, 1);
  g_autoptr(BasinTrainer) trainer =
      basin_trainer_new(&(BasinNetwork){project->model, start}, project->patterns,
                        &(BasinProgress){.seed = 1}, 0, NULL);
  train_until(trainer, 500);
  const BasinErrors errors = expect_all_right(project, basin_trainer_get_weights(trainer));
  g_test_message("squared error after 500 epochs: %.1f", errors.squared);
  g_assert_cmpfloat_with_epsilon(errors.squared, 150, 15);

  /* Over the 20 networks that Guest, Caso & Cooper (2020) trained in PDPTool. */
  static const double published[] = {0.311, 0.571, 0.578, 0.282, 0.202, 0.238, 0.325};
  train_until(trainer, 1000);
  for (guint i = 0; i < G_N_ELEMENTS(published); i++) {
    const double deviation = get_deviation(&basin_trainer_get_weights(trainer)->projections[i]);
    g_test_message("deviation of projection %u: %.3f", i + 1, deviation);
    g_assert_cmpfloat_with_epsilon(deviation, published[i], 0.06 * published[i]);
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/rogers/saved-weights", test_saved_weights);
  g_test_add_func("/rogers/training", test_training_from_new_weights);
  return g_test_run();
}
