#include "app/session/basin-training-job.h"

#include "formats/basin-training-record.h"

enum {
  REPORT_PERIOD = 125 * G_TIME_SPAN_MILLISECOND,
  NAP = 10 * G_TIME_SPAN_MILLISECOND,
  FIRST_STRIDE = 16,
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

guint basin_document_find_end_of_run(const BasinDocument *document) {
  g_autoptr(BasinWeightSet) set = basin_document_dup_training_set(document);
  guint epochs = MAX(document->model->training.epochs, 1);
  return (set->progress.epoch / epochs + 1) * epochs;
}

static BasinTrainingReport *new_report(const BasinWeightSet *story, const BasinTrainer *trainer,
                                       int pattern) {
  BasinWeightSet *set = basin_weight_set_copy(story);
  basin_weight_set_catch_up(set, trainer);

  BasinTrainingReport *report = g_new(BasinTrainingReport, 1);
  *report = (BasinTrainingReport){
      set, basin_damage_ref(basin_trainer_get_remaining_damage(trainer)), pattern};
  return report;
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
  basin_weight_set_record_start(story, trainer);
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
      basin_weight_set_record_epoch(story, trainer, job->document, cancellable);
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
