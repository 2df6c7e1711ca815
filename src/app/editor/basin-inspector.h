/* The settings of one part of the model, and the commands on it. It emits "chosen" when a command
 * has made another part the one in hand. */
#pragma once

#include "app/widgets/basin-panel.h"
#include "editing/basin-edit.h"

#define BASIN_TYPE_INSPECTOR (basin_inspector_get_type())
G_DECLARE_FINAL_TYPE(BasinInspector, basin_inspector, BASIN, INSPECTOR, BasinPanel)

/* Always a part that the model has. */
BasinPart basin_inspector_get_part(BasinInspector *self);
void basin_inspector_set_part(BasinInspector *self, BasinPart part);
void basin_inspector_focus_name(BasinInspector *self);
/* Removes the pool, projection or task in hand. */
void basin_inspector_remove(BasinInspector *self);
