/* The network viewer. */
#pragma once

#include "app/widgets/basin-panel.h"

#define BASIN_TYPE_NETWORK_PAGE (basin_network_page_get_type())
G_DECLARE_FINAL_TYPE(BasinNetworkPage, basin_network_page, BASIN, NETWORK_PAGE, BasinPanel)
