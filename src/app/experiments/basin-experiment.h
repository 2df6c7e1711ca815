/* A session's sweep, without the widgets. It follows the sweep that the document holds, and puts
 * its own there as it runs, so results are saved and undone like any other work.
 *
 * Signals: "changed" (whether the results did, and not only the progress), "exported" (GFile). */
#pragma once

#include "analysis/sweeps/basin-summary.h"
#include "analysis/sweeps/basin-sweep-run.h"
#include "app/basin-session.h"

#define BASIN_TYPE_EXPERIMENT (basin_experiment_get_type())
G_DECLARE_FINAL_TYPE(BasinExperiment, basin_experiment, BASIN, EXPERIMENT, GObject)

BasinExperiment *basin_experiment_new(BasinSession *session);

/* Each may be NULL: before any sweep, while none runs, and without patients' scores. */
const BasinSummary *basin_experiment_get_summary(BasinExperiment *self);
const BasinSweepProgress *basin_experiment_get_progress(BasinExperiment *self);
const GArray *basin_experiment_get_observations(BasinExperiment *self);

/* On the document's model and patterns. Unless the plan trains its own, the networks are the
 * BasinWeights in `networks` followed by the weight files in `folder`, which may be NULL. */
void basin_experiment_start(BasinExperiment *self, const BasinPlan *plan, GPtrArray *networks,
                            GFile *folder);
/* Takes up the results that lie beside the recipe, and runs the rest. */
void basin_experiment_open_recipe(BasinExperiment *self, GFile *file);
void basin_experiment_stop(BasinExperiment *self);
void basin_experiment_resume(BasinExperiment *self);

/* Every table, the figure of `outcome`, the methods, and a recipe with all that it needs. */
void basin_experiment_export(BasinExperiment *self, GFile *folder, guint outcome);
/* NULL removes them. Sentences for the user are added to `notes`. */
void basin_experiment_set_patients(BasinExperiment *self, GFile *file, GPtrArray *notes);
