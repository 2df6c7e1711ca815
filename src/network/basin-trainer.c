#include "network/basin-trainer.h"

#include <glib/gi18n.h>
#include <math.h>

#include "network/basin-error.h"
#include "network/basin-kind.h"
#include "numeric/basin-random.h"

struct BasinTrainer {
  BasinModel *model;
  BasinPatternSet *patterns;
  BasinDamage *noise;
  BasinWeights *weights;
  BasinProgress progress;
  guint threads;
  gpointer learner;

  /* The epoch under way. */
  guint *order;
  const BasinPattern **queue;
  double *cumulative_frequency; /* for sampling */
};

BasinProgress basin_progress_copy(const BasinProgress *progress) {
  BasinProgress copy = *progress;
  copy.change = progress->change ? basin_weights_ref(progress->change) : NULL;
  copy.rates = progress->rates ? basin_weights_ref(progress->rates) : NULL;
  return copy;
}

void basin_progress_clear(BasinProgress *progress) {
  g_clear_pointer(&progress->change, basin_weights_unref);
  g_clear_pointer(&progress->rates, basin_weights_unref);
}

static guint sample(const double *cumulative, guint count, BasinRandom *random) {
  const double draw = basin_random_uniform(random) * cumulative[count - 1];
  guint low = 0, high = count - 1;
  while (low < high) {
    const guint middle = (low + high) / 2;
    if (cumulative[middle] > draw)
      high = middle;
    else
      low = middle + 1;
  }
  return low;
}

/* The order follows from the seed and the epoch alone, so there is no generator to save. */
static void order_epoch(BasinTrainer *trainer) {
  const guint count = basin_pattern_set_count(trainer->patterns);
  const BasinOrder order = trainer->model->training.order;
  BasinRandom random = {
      basin_key_mix(basin_key_mix_text(trainer->progress.seed, "order"), trainer->progress.epoch)};
  if (order == BASIN_ORDER_PERMUTED)
    basin_random_permute(&random, count, trainer->order);
  for (guint i = 0; i < count; i++) {
    if (order == BASIN_ORDER_SAMPLED)
      trainer->order[i] = sample(trainer->cumulative_frequency, count, &random);
    else if (order == BASIN_ORDER_SEQUENTIAL)
      trainer->order[i] = i;
    trainer->queue[i] = basin_pattern_set_get(trainer->patterns, trainer->order[i]);
  }
}

/* The other lesions are in the weights already. They keep their places, which key the draws. */
static BasinDamage *keep_activation_noise(const BasinDamage *damage) {
  BasinDamage *noise = basin_damage_copy(damage);
  for (guint i = 0; i < noise->lesions->len; i++) {
    BasinLesion *lesion = noise->lesions->pdata[i];
    lesion->enabled &= lesion->kind == BASIN_LESION_ACTIVATION_NOISE;
  }
  return noise;
}

static BasinNetwork get_network(const BasinTrainer *trainer) {
  return (BasinNetwork){trainer->model, trainer->weights, trainer->noise};
}

BasinTrainer *basin_trainer_new(const BasinNetwork *network, const BasinPatternSet *patterns,
                                const BasinProgress *progress, guint threads, GError **error) {
  const guint count = basin_pattern_set_count(patterns);
  if (count == 0) {
    basin_input_fail(error, _("There are no patterns to train on."));
    return NULL;
  }
  const BasinKind *kind = network->model->kind;
  if (kind->check_training && !kind->check_training(network->model, patterns, error))
    return NULL;
  g_autofree double *cumulative = g_new(double, count);
  for (guint i = 0; i < count; i++)
    cumulative[i] = (i > 0 ? cumulative[i - 1] : 0) + basin_pattern_set_get(patterns, i)->frequency;
  if (network->model->training.order == BASIN_ORDER_SAMPLED && cumulative[count - 1] <= 0) {
    basin_input_fail(error, _("Patterns cannot be sampled, because every frequency is 0."));
    return NULL;
  }

  BasinTrainer *trainer = g_new(BasinTrainer, 1);
  *trainer = (BasinTrainer){
      .model = basin_model_ref(network->model),
      .patterns = basin_pattern_set_ref(patterns),
      .noise = keep_activation_noise(network->damage),
      .weights = basin_damage_apply(network->damage, network->model, network->weights),
      .progress = basin_progress_copy(progress),
      .threads = threads,
      .order = g_new(guint, count),
      .queue = g_new(const BasinPattern *, count),
      .cumulative_frequency = g_steal_pointer(&cumulative),
  };
  /* Patterns may have been removed since the progress was made. */
  trainer->progress.position = MIN(progress->position, count - 1);
  trainer->progress.learned = MIN(progress->learned, trainer->progress.position);
  order_epoch(trainer);
  const BasinNetwork own = get_network(trainer);
  trainer->learner = kind->learner_new(&own, trainer->patterns, progress, threads);
  return trainer;
}

void basin_trainer_free(BasinTrainer *trainer) {
  trainer->model->kind->learner_free(trainer->learner);
  basin_progress_clear(&trainer->progress);
  basin_weights_unref(trainer->weights);
  basin_damage_unref(trainer->noise);
  basin_pattern_set_unref(trainer->patterns);
  basin_model_unref(trainer->model);
  g_free(trainer->order);
  g_free(trainer->queue);
  g_free(trainer->cumulative_frequency);
  g_free(trainer);
}

static guint64 get_noise_draw(const BasinProgress *progress) {
  return basin_key_mix(basin_key_mix(progress->seed, progress->epoch), progress->learned);
}

/* Weights stand still between updates, so presented patterns simply wait for theirs. */
static void learn_presented(BasinTrainer *trainer, BasinProgress *progress,
                            GCancellable *cancellable) {
  const guint total = basin_pattern_set_count(trainer->patterns);
  const guint every = trainer->model->training.update_every;
  while (progress->learned < total) {
    const guint left = total - progress->learned;
    const BasinBatch batch = {trainer->queue + progress->learned,
                              every > 0 ? MIN(every, left) : left, get_noise_draw(progress),
                              cancellable};
    if (progress->learned + batch.n_patterns > progress->position)
      return;
    if (!trainer->model->kind->learner_update(trainer->learner, &batch, &progress->running)) {
      progress->position = MAX(progress->learned, trainer->progress.position);
      return;
    }
    progress->learned += batch.n_patterns;
  }
}

static gboolean take_weights(BasinTrainer *trainer, BasinProgress *progress, GError **error) {
  g_autoptr(BasinWeights) weights = basin_weights_copy(trainer->weights);
  basin_progress_clear(progress);
  trainer->model->kind->learner_read(trainer->learner, weights, progress);
  if (!basin_weights_are_finite(weights) || !isfinite(progress->running.squared) ||
      isinf(progress->running.cross_entropy)) {
    g_set_error(error, BASIN_ERROR, BASIN_ERROR_DIVERGED,
                _("Training reached infinity or NaN in epoch %u and stopped; the last good weights "
                  "are kept. Try a lower learning rate or less momentum."),
                progress->epoch + 1);
    return FALSE;
  }
  basin_weights_unref(trainer->weights);
  trainer->weights = g_steal_pointer(&weights);
  return TRUE;
}

gboolean basin_trainer_advance(BasinTrainer *trainer, guint count, GCancellable *cancellable,
                               GError **error) {
  const guint total = basin_pattern_set_count(trainer->patterns);
  g_auto(BasinProgress) next = basin_progress_copy(&trainer->progress);
  next.position += MIN(count, total - next.position);
  learn_presented(trainer, &next, cancellable);
  if (next.learned > trainer->progress.learned && !take_weights(trainer, &next, error))
    return FALSE;

  basin_progress_clear(&trainer->progress);
  trainer->progress = basin_progress_copy(&next);
  if (next.learned == total) {
    trainer->progress =
        (BasinProgress){next.seed, next.epoch + 1, .last = next.running,
                        .change = trainer->progress.change, .rates = trainer->progress.rates};
    order_epoch(trainer);
  }
  return TRUE;
}

const BasinWeights *basin_trainer_get_weights(const BasinTrainer *trainer) {
  return trainer->weights;
}

const BasinProgress *basin_trainer_get_progress(const BasinTrainer *trainer) {
  return &trainer->progress;
}

guint basin_trainer_get_next_pattern(const BasinTrainer *trainer) {
  return trainer->order[trainer->progress.position];
}

BasinTrace *basin_trainer_preview(const BasinTrainer *trainer, const BasinRecording *recording,
                                  GError **error) {
  const BasinRun run = {
      .network = get_network(trainer),
      .patterns = trainer->queue + trainer->progress.position,
      .n_patterns = 1,
      .recording = *recording,
      .noise_draw = get_noise_draw(&trainer->progress),
      .threads = trainer->threads,
  };
  return basin_run(&run, error);
}

gboolean basin_trainer_has_converged(const BasinTrainer *trainer) {
  const BasinTraining *training = &trainer->model->training;
  const BasinProgress *progress = &trainer->progress;
  const double error = training->error == BASIN_MEASURE_SQUARED ? progress->last.squared
                                                                : progress->last.cross_entropy;
  return progress->epoch > 0 && progress->position == 0 && error < training->error_criterion;
}

const BasinDamage *basin_trainer_get_remaining_damage(const BasinTrainer *trainer) {
  return trainer->noise;
}
