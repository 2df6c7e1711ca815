/* Shared by the files that make up BasinSession. */
#pragma once

#include "app/session/basin-experiment.h"
#include "app/session/basin-history.h"
#include "app/session/basin-moment.h"
#include "app/session/basin-session.h"
#include "app/session/basin-worker.h"

struct _BasinSession {
  GObject parent;
  BasinHistory *history;
  BasinDocument *document;
  BasinViewpoint viewpoint;
  BasinPattern *blank;
  BasinActivity activity;
  BasinExperiment *experiment;
  BasinIntactCache *cache;
  BasinChange unannounced;
  gboolean announcing;
  guint play_source;

  BasinWorker *renewer;
  BasinWorker *trainer;
  BasinTrainSpan span;
  guint64 goal; /* patterns presented since epoch 0 */

  BasinWorker *tracer;
  BasinWorker *scorer;
  BasinTrace *trace, *intact_trace;
  BasinWeights *shown_weights;
  BasinAnswers *answers;
  gint64 scorer_rests_until;
  gboolean answers_are_stale;
  gboolean tracing_fails, scoring_fails; /* and the user has been told */
};

/* Asks for the results that the changes call for, and emits "changed". */
void basin_session_announce(BasinSession *self, BasinChange changes);
/* Moves to the history's document, and says what differs. */
BasinChange basin_session_adopt_document(BasinSession *self);

void basin_session_init_viewpoint(BasinSession *self);
void basin_session_clear_viewpoint(BasinSession *self);
/* After the document has changed from `old`. */
BasinChange basin_session_fit_viewpoint(BasinSession *self, const BasinDocument *old);

void basin_session_init_results(BasinSession *self);
void basin_session_drop_trace(BasinSession *self);
void basin_session_drop_answers(BasinSession *self);
void basin_session_derive(BasinSession *self, BasinChange changes);

void basin_session_init_training(BasinSession *self);
/* After an edit by the user. */
BasinChange basin_session_fit_training(BasinSession *self, BasinChange changes);

BasinIntactCache *basin_intact_cache_new(void);
void basin_intact_cache_unref(BasinIntactCache *cache);

/* It does not keep the session alive. */
BasinExperiment *basin_experiment_new(BasinSession *session);
