/* When one pattern's inputs and targets apply: bars to drag, and fields for the one in hand. It
 * emits "chosen" (a BasinSlot pointer) when the user takes another bar. */
#pragma once

#include "app/widgets/basin-panel.h"
#include "editing/basin-pattern-edit.h"

#define BASIN_TYPE_PERIOD_EDITOR (basin_period_editor_get_type())
G_DECLARE_FINAL_TYPE(BasinPeriodEditor, basin_period_editor, BASIN, PERIOD_EDITOR, BasinPanel)

/* Shows the first of the rows. They are the "selected patterns" that an edit may be limited to. */
void basin_period_editor_show(BasinPeriodEditor *self, BasinRows rows, BasinSlot slot);
