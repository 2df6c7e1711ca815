/* Small figures of one run, each at home in about 280 by 220 pixels. Traces hold every forward
 * field of their first pattern. */
#pragma once

#include "analysis/dynamics/basin-attractors.h"
#include "figures/basin-figure.h"

/* The activations of some units against their targets. `other` may be NULL, or another run of the
 * same length, which is drawn dashed. Picks states. */
BasinFigure *basin_course_figure_new(const BasinTrace *trace, guint state, const BasinUnit *units,
                                     guint n_units, const BasinTrace *other,
                                     const char *other_label);

/* A unit's update equation with this state's numbers, and its strongest senders, which it picks.
 * `weights` are as the damage leaves them. */
BasinFigure *basin_update_figure_new(const BasinTrace *trace, guint state, BasinUnit unit,
                                     const BasinWeights *weights);

/* The stored items nearest to each state, and the settling time. Picks states. */
BasinFigure *basin_nearest_figure_new(const BasinTrace *trace, guint state,
                                      const BasinAttractors *attractors);
