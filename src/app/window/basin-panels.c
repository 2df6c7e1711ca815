#include "app/window/basin-panels.h"

#include <glib/gi18n.h>

#include "app/editor/basin-edit-page.h"
#include "app/experiments/basin-experiments-page.h"
#include "app/inside/basin-inside.h"
#include "app/landscape/basin-landscape-pages.h"
#include "app/memory/basin-memory-pages.h"
#include "app/workbench/basin-lesion-pane.h"
#include "app/workbench/basin-network-page.h"
#include "app/workbench/basin-training-pane.h"

const BasinPanelInfo basin_pages[] = {
    {"network", N_("Network"), basin_network_page_get_type},
    {"memory", N_("Memory"), basin_memory_page_get_type, basin_memory_page_applies},
    {"flow", N_("Flow"), basin_flow_page_get_type, basin_flow_page_applies},
    {"energy", N_("Energy"), basin_energy_page_get_type, basin_energy_page_applies},
    {"twin", N_("Twin"), basin_twin_page_get_type},
    {"unfolded", N_("Unfolded"), basin_unfolded_page_get_type},
    {"basins", N_("Basins"), basin_map_page_get_type, basin_map_page_applies},
    {"space", N_("State Space"), basin_space_page_get_type},
    {"weights", N_("Weights"), basin_weights_page_get_type},
    {"demos", N_("Demos"), basin_demos_page_get_type, basin_demos_page_applies, TRUE},
    {"experiments", N_("Experiments"), basin_experiments_page_get_type, .wide = TRUE},
    {"edit", N_("Edit"), basin_edit_page_get_type, .wide = TRUE},
    {NULL},
};

const BasinPanelInfo basin_panes[] = {
    {"training", N_("Training"), basin_training_pane_get_type},
    {"lesions", N_("Lesions"), basin_lesion_pane_get_type},
    {"unit", N_("Unit"), basin_unit_pane_get_type},
    {"cue", N_("Cue"), basin_cue_pane_get_type},
    {NULL},
};
