/* What a kind of network provides. Everything else reaches it through basin_run() and
 * BasinTrainer, and so works for every kind. */
#pragma once

#include "network/basin-run.h"

/* The patterns of one weight update. */
typedef struct {
  const BasinPattern *const *patterns;
  guint n_patterns;
  guint64 noise_draw;
  GCancellable *cancellable;
} BasinBatch;

struct BasinKind {
  const char *name; /* in the model file */

  /* Fills a trace made for this run. May stop early once the run is cancelled. */
  void (*run)(const BasinRun *run, BasinTrace *trace);

  /* A learner is the kind's working copy of the weights. The network's weights already hold any
   * damage, so its `damage` matters only for activation noise. `change` may be NULL. */
  gpointer (*learner_new)(const BasinNetwork *network, const BasinWeights *change, guint threads);
  /* Adds the batch's errors to `errors` and updates the weights; or, if cancelled, does neither
   * and returns FALSE. */
  gboolean (*learner_update)(gpointer learner, const BasinBatch *batch, BasinErrors *errors);
  /* Writes the present values into a copy of the weights that it started from, and gives the last
   * update if the next depends on it. */
  void (*learner_read)(gconstpointer learner, BasinWeights *weights, BasinWeights **change);
  void (*learner_free)(gpointer learner);
};
