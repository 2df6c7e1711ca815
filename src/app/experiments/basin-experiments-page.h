/* Lesion experiments: the set-up, the figure as it fills in, and the answers behind it.
 *
 * It gives the window the actions run-sweep, stop-sweep, resume-sweep, open-recipe, export-sweep,
 * export-sweep-figure, copy-methods, overlay-patients and remove-patients. */
#pragma once

#include "app/basin-panel.h"
#include "app/experiments/basin-experiment.h"

#define BASIN_TYPE_EXPERIMENTS_PAGE (basin_experiments_page_get_type())
G_DECLARE_FINAL_TYPE(BasinExperimentsPage, basin_experiments_page, BASIN, EXPERIMENTS_PAGE,
                     BasinPanel)

/* NULL until the page has been shown. */
BasinExperiment *basin_experiments_page_get_experiment(BasinExperimentsPage *self);
