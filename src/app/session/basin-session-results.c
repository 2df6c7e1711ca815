/* The trace and the answers, worked out off the main thread. */
#include "app/session/basin-session-private.h"

#include <glib/gi18n.h>

/* While training, scoring rests this many times as long as it works. */
enum {
  SCORER_REST = 20
};

typedef struct {
  BasinTrace *trace, *intact;
  BasinWeights *weights;
} Traces;

static void free_traces(Traces *traces) {
  g_clear_pointer(&traces->trace, basin_trace_unref);
  g_clear_pointer(&traces->intact, basin_trace_unref);
  g_clear_pointer(&traces->weights, basin_weights_unref);
  g_free(traces);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Traces, free_traces)

static gpointer run_traces(gpointer request, BasinWork *work, GError **error) {
  const BasinMoment *moment = request;
  const BasinShow show = g_variant_get_uint32(moment->settings);
  const guint fields = show == BASIN_SHOW_DELTA ? BASIN_RECORD_ALL : BASIN_RECORD_FORWARD;
  g_autoptr(Traces) traces = g_new0(Traces, 1);
  traces->trace = basin_moment_run(moment, fields, work, error);
  if (!traces->trace)
    return NULL;
  if (show == BASIN_SHOW_INCOMING || show == BASIN_SHOW_OUTGOING)
    traces->weights = basin_moment_dup_damaged_weights(moment);
  traces->intact = basin_document_is_damaged(moment->document)
                       ? basin_moment_run_intact(moment, fields, work, error)
                       : basin_trace_ref(traces->trace);
  return traces->intact ? g_steal_pointer(&traces) : NULL;
}

static void clear_traces(BasinSession *self) {
  g_clear_pointer(&self->trace, basin_trace_unref);
  g_clear_pointer(&self->intact_trace, basin_trace_unref);
  g_clear_pointer(&self->shown_weights, basin_weights_unref);
}

static void deliver_traces(gpointer owner, gconstpointer request, gpointer result,
                           const GError *error) {
  BasinSession *self = owner;
  g_autofree Traces *traces = result;
  clear_traces(self);
  if (traces) {
    self->trace = traces->trace;
    self->intact_trace = traces->intact;
    self->shown_weights = traces->weights;
  } else if (!self->tracing_fails) {
    basin_session_fail(self, _("The Pattern Could Not Be Run"), error);
  }
  self->tracing_fails = !traces;
  basin_session_announce(self, BASIN_CHANGE_TRACE);
}

typedef struct {
  BasinDocument *document;
  const BasinTask *task; /* of the document's model */
  guint threads;
  gint64 took;
} ScoreRequest;

static void free_score_request(gpointer data) {
  ScoreRequest *request = data;
  basin_document_unref(request->document);
  g_free(request);
}

static gpointer run_scores(gpointer data, BasinWork *work, GError **error) {
  ScoreRequest *request = data;
  gint64 began = g_get_monotonic_time();
  BasinNetwork network = basin_document_get_network(request->document);
  BasinAnswers *answers =
      basin_answers_new(&network, request->document->patterns, request->task, request->threads,
                        basin_work_get_cancellable(work), error);
  request->took = g_get_monotonic_time() - began;
  return answers;
}

static void deliver_scores(gpointer owner, gconstpointer data, gpointer result,
                           const GError *error) {
  BasinSession *self = owner;
  const ScoreRequest *request = data;
  g_clear_pointer(&self->answers, basin_answers_free);
  self->answers = result;
  self->scorer_rests_until = g_get_monotonic_time() + SCORER_REST * request->took;
  /* Patterns without targets have no right answers, which is no fault. */
  if (error && request->task && !self->scoring_fails)
    basin_session_fail(self, _("The Patterns Could Not Be Scored"), error);
  self->scoring_fails = error != NULL;
  basin_session_announce(self, BASIN_CHANGE_ANSWERS);
}

static void request_scores(BasinSession *self) {
  gboolean training = self->activity.training;
  if (training && self->answers &&
      (basin_worker_is_busy(self->scorer) || g_get_monotonic_time() < self->scorer_rests_until))
    return;
  self->answers_are_stale = FALSE;
  if (basin_pattern_set_count(self->document->patterns) == 0)
    return;
  ScoreRequest *request = g_new(ScoreRequest, 1);
  *request = (ScoreRequest){basin_document_ref(self->document), basin_session_get_task(self),
                            training ? 1 : 0};
  basin_worker_submit(self->scorer, request);
}

void basin_session_derive(BasinSession *self, BasinChange changes) {
  if (changes & (BASIN_CHANGE_NETWORK | BASIN_CHANGE_CUE))
    basin_worker_submit(self->tracer,
                        basin_moment_new(self, g_variant_new_uint32(self->viewpoint.show)));
  if (changes & (BASIN_CHANGE_NETWORK | BASIN_CHANGE_PATTERNS | BASIN_CHANGE_TASK))
    self->answers_are_stale = TRUE;
  if (self->answers_are_stale)
    request_scores(self);
}

void basin_session_init_results(BasinSession *self) {
  static const BasinWorkerClass tracer = {run_traces, deliver_traces, basin_moment_free,
                                          (GDestroyNotify)free_traces};
  static const BasinWorkerClass scorer = {run_scores, deliver_scores, free_score_request,
                                          (GDestroyNotify)basin_answers_free};
  self->tracer = basin_worker_new(&tracer, self);
  self->scorer = basin_worker_new(&scorer, self);
}

void basin_session_drop_trace(BasinSession *self) {
  basin_worker_cancel(self->tracer);
  clear_traces(self);
}

void basin_session_drop_answers(BasinSession *self) {
  basin_worker_cancel(self->scorer);
  g_clear_pointer(&self->answers, basin_answers_free);
  self->scoring_fails = FALSE;
}

const BasinTrace *basin_session_get_trace(BasinSession *self) {
  return self->trace;
}

const BasinTrace *basin_session_get_intact_trace(BasinSession *self) {
  return self->intact_trace;
}

const BasinWeights *basin_session_get_shown_weights(BasinSession *self) {
  return self->shown_weights;
}

const BasinAnswers *basin_session_get_answers(BasinSession *self) {
  return self->answers;
}
