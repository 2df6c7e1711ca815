/* The bar that moves through time: steps, playing and the timeline. */
#pragma once

#include "app/widgets/basin-panel.h"

#define BASIN_TYPE_TRANSPORT (basin_transport_get_type())
G_DECLARE_FINAL_TYPE(BasinTransport, basin_transport, BASIN, TRANSPORT, BasinPanel)
