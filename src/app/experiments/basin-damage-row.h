/* One kind of damage in a sweep's set-up: what, where, and over which range. It emits "removed"
 * when the user wants it gone. */
#pragma once

#include <adwaita.h>

#include "analysis/sweeps/basin-plan.h"
#include "network/basin-model.h"

#define BASIN_TYPE_DAMAGE_ROW (basin_damage_row_get_type())
G_DECLARE_FINAL_TYPE(BasinDamageRow, basin_damage_row, BASIN, DAMAGE_ROW, AdwBin)

/* Keeps the place if the model still has it. A recovery takes one amount rather than a range. */
void basin_damage_row_fit(BasinDamageRow *self, const BasinModel *model, gboolean one_amount,
                          gboolean removable);
/* As in BasinPlan. */
char *basin_damage_row_dup_damage(BasinDamageRow *self);
BasinLevels basin_damage_row_get_levels(BasinDamageRow *self, guint count);
