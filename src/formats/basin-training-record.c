#include "formats/basin-training-record.h"

#include "network/basin-error-curve.h"

/* Patterns trained for each one tested, so that testing takes a few percent of the time. */
#define TRAINED_PER_TESTED 4

static void record_test_error(const BasinDocument *document, const BasinTrainer *trainer,
                              GCancellable *cancellable, BasinWeightSet *set) {
  guint count = document->test_patterns ? basin_pattern_set_count(document->test_patterns) : 0;
  if (count == 0)
    return;
  BasinErrorPoint point = {basin_trainer_get_progress(trainer)->epoch};
  guint spacing = 1 + TRAINED_PER_TESTED * count / basin_pattern_set_count(document->patterns);
  if ((point.epoch - 1) % spacing != 0)
    return;

  BasinRun run = {
      .network = {document->model, basin_trainer_get_weights(trainer)},
      .patterns = basin_pattern_set_get_all(document->test_patterns),
      .n_patterns = count,
      .recording = {.every = BASIN_EVERY_PATTERN, .errors = TRUE},
      .cancellable = cancellable,
  };
  g_autoptr(BasinTrace) trace = basin_run(&run, NULL);
  if (!trace)
    return;
  for (guint i = 0; i < count; i++) {
    point.errors.squared += trace->errors[i].squared;
    point.errors.cross_entropy += trace->errors[i].cross_entropy;
  }
  basin_error_curve_append(set->test_curve, point);
}

void basin_weight_set_record_start(BasinWeightSet *set, const BasinTrainer *trainer) {
  const BasinProgress *progress = basin_trainer_get_progress(trainer);
  if (progress->position == 0 && basin_weight_set_wants_checkpoint(set, progress->epoch))
    basin_weight_set_add_checkpoint(set, progress->epoch, basin_trainer_get_weights(trainer));
}

void basin_weight_set_record_epoch(BasinWeightSet *set, const BasinTrainer *trainer,
                                   const BasinDocument *document, GCancellable *cancellable) {
  const BasinProgress *progress = basin_trainer_get_progress(trainer);
  basin_error_curve_append(set->curve, (BasinErrorPoint){progress->epoch, progress->last});
  record_test_error(document, trainer, cancellable, set);
  basin_weight_set_record_start(set, trainer);
}

void basin_weight_set_catch_up(BasinWeightSet *set, const BasinTrainer *trainer) {
  basin_weights_unref(set->weights);
  set->weights = basin_weights_ref(basin_trainer_get_weights(trainer));
  basin_progress_clear(&set->progress);
  set->progress = basin_progress_copy(basin_trainer_get_progress(trainer));
  set->trained |= set->progress.epoch > 0 || set->progress.position > 0;
}
