/* The controls of one lesion in the stack. */
#pragma once

#include "app/widgets/basin-panel.h"

#define BASIN_TYPE_LESION_CARD (basin_lesion_card_get_type())
G_DECLARE_FINAL_TYPE(BasinLesionCard, basin_lesion_card, BASIN, LESION_CARD, BasinPanel)

BasinLesionCard *basin_lesion_card_new(BasinSession *session, guint position);
void basin_lesion_card_focus_amount(BasinLesionCard *self);
