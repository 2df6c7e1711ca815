/* A session's sweeps, without the widgets. It shows one of those that the document holds, and adds
 * its own there as it runs, so results are saved and undone like any other work.
 *
 * Signal: "changed" (whether the results did, and not only the progress). */
#pragma once

#include "analysis/sweeps/basin-summary.h"
#include "analysis/sweeps/basin-sweep-run.h"
#include "app/session/basin-session.h"

#define BASIN_TYPE_EXPERIMENT (basin_experiment_get_type())
G_DECLARE_FINAL_TYPE(BasinExperiment, basin_experiment, BASIN, EXPERIMENT, GObject)

/* It lasts as long as the session. */
BasinExperiment *basin_session_get_experiment(BasinSession *self);

/* Each may be NULL: before any sweep, while none runs, and without patients' scores. */
const BasinSummary *basin_experiment_get_summary(BasinExperiment *self);
const BasinSweepProgress *basin_experiment_get_progress(BasinExperiment *self);
const GArray *basin_experiment_get_observations(BasinExperiment *self);
/* Whether the sweep shown stands still with lesions left to do. */
gboolean basin_experiment_can_resume(BasinExperiment *self);

/* Of the sweep shown, among the document's extras; 0 if there is none. */
guint basin_experiment_get_number(BasinExperiment *self);
void basin_experiment_show(BasinExperiment *self, guint number);
void basin_experiment_remove_shown(BasinExperiment *self);

/* These need a summary. The outcome is the one that the figure plots by group. */
guint basin_experiment_get_outcome(BasinExperiment *self);
void basin_experiment_set_outcome(BasinExperiment *self, guint outcome);
BasinFigure *basin_experiment_dup_figure(BasinExperiment *self);

/* On the document's model and patterns. Unless the plan trains its own, the networks are the
 * BasinWeights in `networks` followed by the weight files in `folder`, which may be NULL. */
void basin_experiment_start(BasinExperiment *self, const BasinPlan *plan, GPtrArray *networks,
                            GFile *folder);
void basin_experiment_stop(BasinExperiment *self);
/* Runs whatever is left of the sweep shown. */
void basin_experiment_resume(BasinExperiment *self);

/* NULL removes them. Sentences for the user are added to `notes`. */
void basin_experiment_set_patients(BasinExperiment *self, GFile *file, GPtrArray *notes);
