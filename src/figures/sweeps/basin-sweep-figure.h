/* A sweep's curves. Each kind of damage has a panel of one outcome by group, and, room allowing,
 * one of the kinds of error. Series differ in line and marker too, so the figure reads in grey. */
#pragma once

#include "analysis/sweeps/basin-observation.h"
#include "figures/basin-figure.h"

/* `observations` holds BasinObservation, and may be NULL. */
BasinFigure *basin_sweep_figure_new(const BasinSummary *summary, guint outcome,
                                    const GArray *observations);

/* For a pick of this figure: if it is a point of a curve, says which and gives the figure's
 * summary; otherwise NULL. */
const BasinSummary *basin_sweep_figure_identify(const BasinFigure *figure, const BasinPick *pick,
                                                BasinCurve *curve, guint *level);

/* File extensions by BasinPicture, ending with NULL. */
extern const char *const basin_sweep_figure_formats[];

/* On white, with panels as wide as a journal's column. */
GBytes *basin_sweep_figure_render(BasinFigure *figure, BasinPicture picture, GError **error);
