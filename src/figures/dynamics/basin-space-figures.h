/* Three views of a pool's state space. Each picks patterns, by their index in the set. */
#pragma once

#include "analysis/dynamics/basin-space.h"
#include "figures/basin-figure.h"

typedef struct {
  const BasinSpace *space;
  guint state;         /* past the last, the last is shown */
  const char *tag;     /* colours the patterns; may be NULL */
  int highlighted;     /* a pattern of the set, or -1 */
  const char *variant; /* what the space is, if not the intact one: "Damaged", "Epoch 40" */
  gboolean damaged;
} BasinSpaceView;

/* A variant's paths are drawn over the intact ones. */
BasinFigure *basin_trajectory_figure_new(const BasinSpaceView *view);
BasinFigure *basin_similarity_figure_new(const BasinSpaceView *view);
BasinFigure *basin_dendrogram_figure_new(const BasinSpaceView *view);
