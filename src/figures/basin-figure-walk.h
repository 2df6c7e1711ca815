/* Moving over any figure in steps, for those who point with keys. */
#pragma once

#include "figures/basin-canvas.h"

/* The middle of the next thing that can be picked in a direction, where one of `right` and `down`
 * is 1 or -1 and the other is 0. On a surface where every place is a pick of its own, it is one
 * stride further. If nothing lies that way within `bounds`, it is `from`. */
BasinPoint basin_figure_walk(const BasinFigure *figure, BasinRect bounds, BasinPoint from,
                             int right, int down);
