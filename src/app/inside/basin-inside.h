/* The pages and side panes that look inside the network. */
#pragma once

#include "app/widgets/basin-panel.h"

G_DECLARE_FINAL_TYPE(BasinTwinPage, basin_twin_page, BASIN, TWIN_PAGE, BasinPanel)
G_DECLARE_FINAL_TYPE(BasinUnfoldedPage, basin_unfolded_page, BASIN, UNFOLDED_PAGE, BasinPanel)
G_DECLARE_FINAL_TYPE(BasinMapPage, basin_map_page, BASIN, MAP_PAGE, BasinPanel)
G_DECLARE_FINAL_TYPE(BasinSpacePage, basin_space_page, BASIN, SPACE_PAGE, BasinPanel)
G_DECLARE_FINAL_TYPE(BasinWeightsPage, basin_weights_page, BASIN, WEIGHTS_PAGE, BasinPanel)
G_DECLARE_FINAL_TYPE(BasinUnitPane, basin_unit_pane, BASIN, UNIT_PANE, BasinPanel)
G_DECLARE_FINAL_TYPE(BasinCuePane, basin_cue_pane, BASIN, CUE_PANE, BasinPanel)

gboolean basin_map_page_applies(const BasinDocument *document);
