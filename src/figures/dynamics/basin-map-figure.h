/* A map of basins of attraction. */
#pragma once

#include "analysis/dynamics/basin-map.h"
#include "figures/basin-figure.h"

/* Picks BASIN_PICK_POINT, in the plane's coordinates. If there is a `path`, the net inputs of its
 * first pattern are drawn as seen from the plane, with a dot at `state`. */
BasinFigure *basin_map_figure_new(const BasinMap *map, const BasinTrace *path, guint state);
