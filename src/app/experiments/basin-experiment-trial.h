/* Putting one trial of a sweep back into the session: its network, its lesion and its cue. */
#pragma once

#include "analysis/sweeps/basin-sweep.h"
#include "app/session/basin-worker.h"
#include "app/widgets/basin-panel.h"

typedef struct {
  guint number; /* of the case */
  guint level;
  guint cue;
} BasinTrial;

/* Whether one model's networks can stand in for the other's. */
gboolean basin_models_settle_alike(const BasinModel *a, const BasinModel *b);

/* For basin_trial_open(), which may have to retrain the network. */
BasinWorker *basin_trial_worker_new(BasinPanel *panel);
/* As one edit that can be undone; then shows the twin view. */
void basin_trial_open(BasinWorker *worker, const BasinSweep *sweep, BasinTrial trial);

/* Shows the session's pattern, settled, beside the intact network's if there is any damage. */
void basin_show_twins(gpointer panel);
