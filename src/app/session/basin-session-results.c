/* The trace and the answers, worked out off the main thread. */
#include "app/session/basin-session-private.h"

#include <glib/gi18n.h>

/* While training, scoring rests this many times as long as it works. */
enum {
  SCORER_REST = 20
};

typedef struct {
  BasinDocument *document;
  BasinPattern *pattern;
  GBytes *start;
  guint ticks;
  BasinShow show;
} TraceRequest;

typedef struct {
  BasinTrace *trace, *intact;
  BasinWeights *weights;
} Traces;

static void free_trace_request(gpointer data) {
  TraceRequest *request = data;
  basin_document_unref(request->document);
  basin_pattern_unref(request->pattern);
  g_bytes_unref(request->start);
  g_free(request);
}

static void free_traces(Traces *traces) {
  g_clear_pointer(&traces->trace, basin_trace_unref);
  g_clear_pointer(&traces->intact, basin_trace_unref);
  g_clear_pointer(&traces->weights, basin_weights_unref);
  g_free(traces);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Traces, free_traces)

static gpointer run_traces(gpointer data, BasinWork *work, GError **error) {
  const TraceRequest *request = data;
  const BasinPattern *pattern = request->pattern;
  BasinRun run = {
      .network = basin_document_get_network(request->document),
      .patterns = &pattern,
      .n_patterns = 1,
      .recording.fields =
          request->show == BASIN_SHOW_DELTA ? BASIN_RECORD_ALL : BASIN_RECORD_FORWARD,
      .ticks = request->ticks,
      .start = request->start ? g_bytes_get_data(request->start, NULL) : NULL,
      .threads = 1,
      .cancellable = basin_work_get_cancellable(work),
  };
  g_autoptr(Traces) traces = g_new0(Traces, 1);
  traces->trace = basin_run(&run, error);
  if (!traces->trace)
    return NULL;
  if (request->show == BASIN_SHOW_INCOMING || request->show == BASIN_SHOW_OUTGOING)
    traces->weights =
        basin_damage_apply(run.network.damage, run.network.model, run.network.weights);

  run.network = basin_document_get_intact_network(request->document);
  traces->intact = basin_document_is_damaged(request->document) ? basin_run(&run, error)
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

static void request_traces(BasinSession *self) {
  TraceRequest *request = g_new(TraceRequest, 1);
  *request = (TraceRequest){
      .document = basin_document_ref(self->document),
      .pattern = basin_pattern_ref(basin_session_get_pattern(self)),
      .start = self->viewpoint.start ? g_bytes_ref(self->viewpoint.start) : NULL,
      .ticks = basin_session_get_last_state(self),
      .show = self->viewpoint.show,
  };
  basin_worker_submit(self->tracer, request);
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
    request_traces(self);
  if (changes & (BASIN_CHANGE_NETWORK | BASIN_CHANGE_PATTERNS | BASIN_CHANGE_TASK))
    self->answers_are_stale = TRUE;
  if (self->answers_are_stale)
    request_scores(self);
}

void basin_session_init_results(BasinSession *self) {
  static const BasinWorkerClass tracer = {run_traces, deliver_traces, free_trace_request,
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

gboolean basin_session_is_deriving(BasinSession *self) {
  return basin_worker_is_busy(self->tracer) || basin_worker_is_busy(self->scorer) ||
         basin_worker_is_busy(self->renewer);
}
