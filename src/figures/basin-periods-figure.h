/* When each input and target of a pattern applies: a bar for each, with ends to drag. */
#pragma once

#include "figures/basin-figure.h"

typedef struct {
  const char *title;
  gboolean is_target;
  double start, end; /* in intervals from 0 */
} BasinPeriodBar;

typedef enum {
  BASIN_GRIP_NONE, /* off every row */
  BASIN_GRIP_ROW,
  BASIN_GRIP_BAR,
  BASIN_GRIP_START,
  BASIN_GRIP_END,
} BasinGrip;

/* Every position picks a point, with `x` in intervals, the bar as `index` and a BasinGrip as
 * `second`. `selected` may be -1. */
BasinFigure *basin_periods_figure_new(const BasinPeriodBar *bars, guint n_bars, int selected,
                                      guint intervals);
