#include "app/basin-training-job.h"

#include "network/basin-error-curve.h"

enum {
  REPORT_PERIOD = 125 * G_TIME_SPAN_MILLISECOND,
  NAP = 10 * G_TIME_SPAN_MILLISECOND,
  FIRST_STRIDE = 16,
  /* Patterns trained for each one tested, so that testing takes a few percent of the time. */
  TRAINED_PER_TESTED = 4,
};

void basin_training_job_free(gpointer data) {
  BasinTrainingJob *job = data;
  basin_document_unref(job->document);
  basin_weight_set_unref(job->set);
  g_free(job);
}

void basin_training_report_free(gpointer data) {
  BasinTrainingReport *report = data;
  basin_weight_set_unref(report->set);
  basin_damage_unref(report->damage);
  g_free(report);
}

guint64 basin_progress_count_presented(const BasinProgress *progress,
                                       const BasinPatternSet *patterns) {
  return (guint64)progress->epoch * basin_pattern_set_count(patterns) + progress->position;
}

static BasinTrainingReport *new_report(const BasinWeightSet *story, const BasinTrainer *trainer,
                                       int pattern) {
  BasinWeightSet *set = basin_weight_set_copy(story);
  basin_weights_unref(set->weights);
  set->weights = basin_weights_ref(basin_trainer_get_weights(trainer));
  basin_progress_clear(&set->progress);
  set->progress = basin_progress_copy(basin_trainer_get_progress(trainer));
  set->trained = TRUE;

  BasinTrainingReport *report = g_new(BasinTrainingReport, 1);
  *report = (BasinTrainingReport){
      set, basin_damage_ref(basin_trainer_get_remaining_damage(trainer)), pattern};
  return report;
}

static void record_test_error(const BasinDocument *document, const BasinTrainer *trainer,
                              GCancellable *cancellable, BasinWeightSet *story) {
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
  basin_error_curve_append(story->test_curve, point);
}

static void record_checkpoint(const BasinTrainer *trainer, BasinWeightSet *story) {
  const BasinProgress *progress = basin_trainer_get_progress(trainer);
  if (progress->position == 0 && basin_weight_set_wants_checkpoint(story, progress->epoch))
    basin_weight_set_add_checkpoint(story, progress->epoch, basin_trainer_get_weights(trainer));
}

static void rest(gint64 span, GCancellable *cancellable) {
  gint64 end = g_get_monotonic_time() + span;
  while (g_get_monotonic_time() < end && !g_cancellable_is_cancelled(cancellable))
    g_usleep(NAP);
}

/* As many patterns at a time as still leaves reports on time. */
static guint adjust_stride(guint stride, gint64 took, guint most) {
  if (took > REPORT_PERIOD)
    return MAX(stride / 2, 1);
  return took < REPORT_PERIOD / 2 ? MIN(2 * stride, most) : stride;
}

gpointer basin_training_job_run(gpointer data, BasinWork *work, GError **error) {
  const BasinTrainingJob *job = data;
  const BasinPatternSet *patterns = job->document->patterns;
  GCancellable *cancellable = basin_work_get_cancellable(work);
  BasinNetwork network = {job->document->model, job->set->weights, job->document->damage};
  g_autoptr(BasinTrainer) trainer =
      basin_trainer_new(&network, patterns, &job->set->progress, 0, error);
  if (!trainer)
    return NULL;

  g_autoptr(BasinWeightSet) story = basin_weight_set_copy(job->set);
  record_checkpoint(trainer, story);
  guint stride = FIRST_STRIDE;
  gint64 reported = g_get_monotonic_time();
  for (;;) {
    const BasinProgress *progress = basin_trainer_get_progress(trainer);
    guint epoch = progress->epoch;
    guint64 left = job->goal - basin_progress_count_presented(progress, patterns);
    guint count = job->pause ? 1 : MIN(stride, left);
    int pattern = count == 1 ? (int)basin_trainer_get_next_pattern(trainer) : -1;

    gint64 began = g_get_monotonic_time();
    if (!basin_trainer_advance(trainer, count, cancellable, error)) {
      basin_work_report(work, new_report(story, trainer, -1));
      return NULL;
    }
    gint64 now = g_get_monotonic_time();
    stride = adjust_stride(stride, now - began, basin_pattern_set_count(patterns));

    progress = basin_trainer_get_progress(trainer);
    gboolean done = basin_progress_count_presented(progress, patterns) >= job->goal;
    if (progress->epoch > epoch) {
      basin_error_curve_append(story->curve, (BasinErrorPoint){progress->epoch, progress->last});
      record_test_error(job->document, trainer, cancellable, story);
      record_checkpoint(trainer, story);
      done |= basin_trainer_has_converged(trainer);
    }
    if (done || g_cancellable_is_cancelled(cancellable))
      return new_report(story, trainer, pattern);
    /* At the end of an epoch, unless that is long in coming. */
    gint64 period = progress->position == 0 ? REPORT_PERIOD : 2 * REPORT_PERIOD;
    if (job->pause || now - reported >= period) {
      basin_work_report(work, new_report(story, trainer, job->pause ? pattern : -1));
      reported = now;
      rest(job->pause, cancellable);
    }
  }
}
