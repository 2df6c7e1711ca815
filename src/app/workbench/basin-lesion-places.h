/* Choosing where a lesion strikes, from a list or on the picture. */
#pragma once

#include "figures/basin-figure.h"
#include "network/basin-lesion.h"

/* The places that this kind of lesion can have: BasinPlace, borrowing the model's names. */
GArray *basin_lesion_list_places(const BasinLesion *lesion, const BasinModel *model);
/* By name, rather than by default. */
gboolean basin_lesion_has_place(const BasinLesion *lesion, const BasinPlace *place);
void basin_lesion_toggle_place(BasinLesion *lesion, const BasinPlace *place);
/* Toggles what was clicked, and says whether that is a place for this kind of lesion. */
gboolean basin_lesion_toggle_pick(BasinLesion *lesion, const BasinModel *model,
                                  const BasinPick *pick);

char *basin_place_dup_title(const BasinPlace *place, const BasinModel *model);
/* What no places at all stands for. */
const char *basin_lesion_get_default_places_title(const BasinLesion *lesion);
char *basin_lesion_dup_places_title(const BasinLesion *lesion, const BasinModel *model);
