/* Pictures of networks that are small enough to be seen whole. Traces hold one pattern, with the
 * activations of all pools at every tick. */
#pragma once

#include "analysis/landscape/basin-capacity.h"
#include "analysis/landscape/basin-coupling.h"
#include "analysis/landscape/basin-portrait.h"
#include "figures/basin-figure.h"
#include "network/basin-pattern-set.h"

/* The flow, with the trace's path up to a state. Picks points, as activations. */
BasinFigure *basin_portrait_figure_new(const BasinPortrait *portrait, const BasinTrace *trace,
                                       guint state);

/* Energy against time, or the reason why there is none. Picks states. */
BasinFigure *basin_energy_figure_new(const BasinCoupling *coupling, const BasinTrace *trace,
                                     guint state);

BasinFigure *basin_capacity_figure_new(const BasinCapacity *capacity);

/* Whether the model is one small pool that gives each of its units a position. */
gboolean basin_links_figure_applies(const BasinModel *model);
/* Every unit at its position, with every link. Picks units. */
BasinFigure *basin_links_figure_new(const BasinCoupling *coupling, const BasinTrace *trace,
                                    guint state, const BasinPatternSet *stored);
