/* The network unfolded in time: every pool at every state of one pattern. */
#pragma once

#include "figures/basin-figure.h"
#include "network/basin-trace.h"

/* Forward, it shows activations. Backward, it shows the deltas that have arrived from the last
 * state down to `state`, and the trace must hold them. Picks units, each with its state. */
BasinFigure *basin_unfolded_figure_new(const BasinTrace *trace, guint pattern, guint state,
                                       gboolean backward, gboolean damaged);
