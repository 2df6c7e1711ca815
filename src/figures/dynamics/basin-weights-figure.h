/* Weights as heat maps or Hinton diagrams: a row per receiver and a column per sender. */
#pragma once

#include "figures/basin-figure.h"
#include "figures/dynamics/basin-zoom.h"
#include "network/basin-trace.h"

typedef struct {
  const BasinModel *model;
  const BasinWeights *weights; /* as the damage leaves them */
  const BasinWeights *intact;  /* tells severed links from absent ones; may be NULL */
  int projection;              /* -1 shows all side by side */
  gboolean hinton;
  BasinZoom zoom;
  const char *change; /* if the values are changes of weights, a title that says of what */
} BasinWeightsView;

/* Picks links, with `x` and `y` as shares of the part in sight. */
BasinFigure *basin_weights_figure_new(const BasinWeightsView *view);

/* The title for the changes that a trace's first pattern causes from a state on. */
char *basin_weights_dup_change_title(const BasinTrace *trace, guint first_state);
