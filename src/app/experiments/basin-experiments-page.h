/* Lesion experiments: the set-up, the figure as it fills in, and the answers behind it. */
#pragma once

#include "app/widgets/basin-panel.h"

#define BASIN_TYPE_EXPERIMENTS_PAGE (basin_experiments_page_get_type())
G_DECLARE_FINAL_TYPE(BasinExperimentsPage, basin_experiments_page, BASIN, EXPERIMENTS_PAGE,
                     BasinPanel)

/* Runs the sweep that the set-up describes. The page must be in sight. */
void basin_experiments_page_run(BasinExperimentsPage *self);
