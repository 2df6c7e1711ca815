/* Training: its commands, curve and options, and the sets of weights. */
#pragma once

#include "app/widgets/basin-panel.h"

#define BASIN_TYPE_TRAINING_PANE (basin_training_pane_get_type())
G_DECLARE_FINAL_TYPE(BasinTrainingPane, basin_training_pane, BASIN, TRAINING_PANE, BasinPanel)
