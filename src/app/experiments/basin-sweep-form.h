/* Setting up a sweep: the task, with its rule in words, the damage and the networks. */
#pragma once

#include "app/session/basin-experiment.h"
#include "app/widgets/basin-panel.h"

#define BASIN_TYPE_SWEEP_FORM (basin_sweep_form_get_type())
G_DECLARE_FINAL_TYPE(BasinSweepForm, basin_sweep_form, BASIN, SWEEP_FORM, BasinPanel)

/* It takes on the settings of any sweep that the experiment comes to show. */
BasinSweepForm *basin_sweep_form_new(BasinSession *session);
void basin_sweep_form_start(BasinSweepForm *self);
