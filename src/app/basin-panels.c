#include "app/basin-panels.h"

#include <glib/gi18n.h>

#include "app/basin-lesion-pane.h"
#include "app/basin-network-page.h"
#include "app/basin-training-pane.h"

const BasinPanelInfo basin_pages[] = {
    {"network", N_("Network"), basin_network_page_get_type},
    {NULL},
};

const BasinPanelInfo basin_panes[] = {
    {"training", N_("Training"), basin_training_pane_get_type},
    {"lesions", N_("Lesions"), basin_lesion_pane_get_type},
    {NULL},
};
