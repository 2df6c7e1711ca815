/* The intact and the damaged network on one cue, and where they part. */
#pragma once

#include "figures/basin-network-figure.h"

/* `view` is of the damaged network, with `intact` and `stored` set. They are drawn side by side, or
 * as one if it shows BASIN_SHOW_DIFFERENCE. Picks as a network figure does. */
BasinFigure *basin_twin_figure_new(const BasinNetworkView *view,
                                   const BasinWeights *intact_weights);
/* The damaged network's own figure. */
BasinFigure *basin_twin_figure_get_damaged(const BasinFigure *figure);
