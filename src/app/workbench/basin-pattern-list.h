/* The searchable list of patterns, with what the network answers to each. */
#pragma once

#include "app/widgets/basin-panel.h"

#define BASIN_TYPE_PATTERN_LIST (basin_pattern_list_get_type())
G_DECLARE_FINAL_TYPE(BasinPatternList, basin_pattern_list, BASIN, PATTERN_LIST, BasinPanel)

void basin_pattern_list_focus_search(BasinPatternList *self);
