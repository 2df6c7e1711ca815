/* The stack of lesions. */
#pragma once

#include "app/widgets/basin-panel.h"

#define BASIN_TYPE_LESION_PANE (basin_lesion_pane_get_type())
G_DECLARE_FINAL_TYPE(BasinLesionPane, basin_lesion_pane, BASIN, LESION_PANE, BasinPanel)

/* Puts a lesion in the user's hand, adding one if asked to or if there is none. */
void basin_lesion_pane_begin(BasinLesionPane *self, gboolean add);
