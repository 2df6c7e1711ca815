/* The part of a projection that is in sight. */
#pragma once

#include "network/basin-weights.h"

/* Zero shows all. */
typedef struct {
  double level; /* each step halves both sides */
  double x, y;  /* the top left corner, as shares of the senders and the receivers */
} BasinZoom;

/* Zooms by `steps`, keeping still the point at shares `x` and `y` of the part in sight. */
BasinZoom basin_zoom_step(BasinZoom zoom, const BasinProjectionWeights *links, double steps,
                          double x, double y);
/* Moves the part in sight by shares of itself. */
BasinZoom basin_zoom_pan(BasinZoom zoom, double x, double y);
