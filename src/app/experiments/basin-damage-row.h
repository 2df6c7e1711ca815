/* One kind of damage in a sweep's set-up: what, where, and over which range. It emits "removed"
 * when the user wants it gone. */
#pragma once

#include <adwaita.h>

#include "analysis/sweeps/basin-sweep.h"

#define BASIN_TYPE_DAMAGE_ROW (basin_damage_row_get_type())
G_DECLARE_FINAL_TYPE(BasinDamageRow, basin_damage_row, BASIN, DAMAGE_ROW, AdwBin)

/* Keeps the place if the model still has it. A recovery takes one amount rather than a range. */
void basin_damage_row_fit(BasinDamageRow *self, const BasinModel *model, gboolean one_amount,
                          gboolean removable);
/* Shows one of a sweep's kinds of damage. The row must have been fitted to a model. */
void basin_damage_row_fill(BasinDamageRow *self, const BasinSweep *sweep, guint damage);
/* As in BasinPlan. */
char *basin_damage_row_dup_damage(BasinDamageRow *self);
BasinLevels basin_damage_row_get_levels(BasinDamageRow *self, guint count);
