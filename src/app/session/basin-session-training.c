/* Training and new weights, as edits that arrive from workers. */
#include "app/session/basin-session-private.h"

#include <glib/gi18n.h>

#include "app/session/basin-training-job.h"

static void set_training(BasinSession *self, gboolean training) {
  guint count = MAX(basin_pattern_set_count(self->document->patterns), 1);
  self->activity.training = training;
  self->activity.goal_epoch =
      training ? self->goal / count : basin_document_find_end_of_run(self->document);
}

static void deliver_training(gpointer owner, gconstpointer request, gpointer result,
                             const GError *error) {
  BasinSession *self = owner;
  BasinChange changes = 0;
  int pattern = -1;
  if (result) {
    const BasinTrainingReport *report = result;
    g_autoptr(BasinDocument) edited = basin_document_copy(self->document);
    if (basin_document_find_weight_set(edited, report->set->name) < 0)
      basin_document_set_damage(edited, report->damage);
    basin_document_put_weight_set(edited, report->set);
    basin_history_push(self->history, edited, _("Training"), "training");
    changes = basin_session_adopt_document(self);
    pattern = report->pattern;
    basin_training_report_free(result);
  }
  if (!basin_worker_is_busy(self->trainer)) {
    set_training(self, FALSE);
    changes |= BASIN_CHANGE_ACTIVITY;
  }
  basin_session_announce(self, changes);
  if (pattern >= 0 && (self->span == BASIN_TRAIN_PATTERN || self->activity.follow_patterns))
    basin_session_set_pattern(self, pattern);
  if (error)
    basin_session_fail(self, _("Training Stopped"), error);
}

/* From the last report, which loses a moment's work at most and gives the same bytes. */
static void submit_training(BasinSession *self) {
  if (self->span == BASIN_TRAIN_RUN)
    self->goal = (guint64)basin_document_find_end_of_run(self->document) *
                 basin_pattern_set_count(self->document->patterns);
  set_training(self, TRUE);
  /* It is meant for the new weights, and begins when they arrive. */
  if (basin_worker_is_busy(self->renewer))
    return;
  BasinTrainingJob *job = g_new(BasinTrainingJob, 1);
  *job = (BasinTrainingJob){
      .document = basin_document_ref(self->document),
      .set = basin_document_dup_training_set(self->document),
      .goal = self->goal,
      .pause = self->activity.follow_patterns ? G_TIME_SPAN_SECOND / self->activity.speed : 0,
  };
  basin_worker_cancel(self->trainer);
  basin_worker_submit(self->trainer, job);
}

void basin_session_train(BasinSession *self, BasinTrainSpan span) {
  const BasinPatternSet *patterns = self->document->patterns;
  /* Quick presses of "one pattern" or "one epoch" add up. */
  if (!self->activity.training || self->span == BASIN_TRAIN_RUN) {
    g_autoptr(BasinWeightSet) set = basin_document_dup_training_set(self->document);
    self->goal = basin_progress_count_presented(&set->progress, patterns);
    basin_history_seal(self->history);
  }
  guint64 size = span == BASIN_TRAIN_PATTERN ? 1 : MAX(basin_pattern_set_count(patterns), 1);
  self->goal = (self->goal / size + 1) * size;
  self->span = span;
  submit_training(self);
  basin_session_announce(self, BASIN_CHANGE_ACTIVITY);
  /* State 0 looks the same whatever is learned. */
  if (self->viewpoint.state == 0)
    basin_session_set_state(self, basin_session_get_last_state(self));
}

void basin_session_stop_training(BasinSession *self) {
  basin_worker_cancel(self->trainer);
  basin_worker_cancel(self->renewer);
  set_training(self, FALSE);
  basin_session_announce(self, BASIN_CHANGE_ACTIVITY);
}

void basin_session_set_follow_patterns(BasinSession *self, gboolean follow) {
  self->activity.follow_patterns = follow;
  if (self->activity.training)
    submit_training(self);
  basin_session_announce(self, BASIN_CHANGE_ACTIVITY);
}

BasinChange basin_session_fit_training(BasinSession *self, BasinChange changes) {
  changes &= BASIN_CHANGE_NETWORK | BASIN_CHANGE_PATTERNS;
  if (!changes)
    return 0;
  if (changes & (BASIN_CHANGE_MODEL | BASIN_CHANGE_WEIGHTS))
    basin_worker_cancel(self->renewer);
  if (self->activity.training && changes == BASIN_CHANGE_MODEL) {
    submit_training(self);
  } else {
    basin_worker_cancel(self->trainer);
    set_training(self, FALSE);
  }
  return BASIN_CHANGE_ACTIVITY;
}

static gpointer draw_weights(gpointer request, BasinWork *work, GError **error) {
  const BasinDocument *document = request;
  return basin_weights_new_random(document->model, document->seed);
}

static void deliver_weights(gpointer owner, gconstpointer request, gpointer result,
                            const GError *error) {
  BasinSession *self = owner;
  const BasinDocument *asked = request;
  g_autoptr(BasinWeights) weights = result;
  const BasinWeightSet *current = basin_document_get_weight_set(asked);
  const char *name = current->origin ? current->origin : current->name;
  g_autoptr(BasinWeightSet) set = basin_weight_set_new(name, weights, asked->seed);

  g_autoptr(BasinDocument) edited = basin_document_copy(self->document);
  /* Weights retrained from the old ones would have nothing to heal to. */
  for (guint i = edited->weight_sets->len; i-- > 0;) {
    const BasinWeightSet *other = edited->weight_sets->pdata[i];
    if (g_strcmp0(other->origin, name) == 0)
      g_ptr_array_remove_index(edited->weight_sets, i);
  }
  basin_document_put_weight_set(edited, set);

  gboolean training = self->activity.training;
  basin_session_edit(self, edited, _("New Weights"), NULL);
  if (training)
    basin_session_train(self, self->span);
}

void basin_session_renew_weights(BasinSession *self) {
  basin_session_stop_training(self);
  basin_worker_submit(self->renewer, basin_document_ref(self->document));
}

void basin_session_init_training(BasinSession *self) {
  static const BasinWorkerClass trainer = {basin_training_job_run, deliver_training,
                                           basin_training_job_free, basin_training_report_free};
  static const BasinWorkerClass renewer = {draw_weights, deliver_weights,
                                           (GDestroyNotify)basin_document_unref,
                                           (GDestroyNotify)basin_weights_unref};
  self->trainer = basin_worker_new(&trainer, self);
  self->renewer = basin_worker_new(&renewer, self);
}
