/* The states of a run from left to right, with its input and target periods and a cursor. */
#pragma once

#include "figures/basin-figure.h"
#include "network/basin-trace.h"

/* States past the model's last are marked as running on. It wants about 52 pixels of height.
 * Every position picks a state, even outside the picture, so that a drag can stray. */
BasinFigure *basin_timeline_figure_new(const BasinTrace *trace, guint pattern, guint state);
