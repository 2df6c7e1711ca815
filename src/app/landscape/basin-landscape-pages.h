/* The pages for networks that are small enough to be seen whole. */
#pragma once

#include "app/widgets/basin-panel.h"

#define BASIN_TYPE_FLOW_PAGE (basin_flow_page_get_type())
G_DECLARE_FINAL_TYPE(BasinFlowPage, basin_flow_page, BASIN, FLOW_PAGE, BasinPanel)
gboolean basin_flow_page_applies(const BasinDocument *document);

#define BASIN_TYPE_ENERGY_PAGE (basin_energy_page_get_type())
G_DECLARE_FINAL_TYPE(BasinEnergyPage, basin_energy_page, BASIN, ENERGY_PAGE, BasinPanel)
gboolean basin_energy_page_applies(const BasinDocument *document);
