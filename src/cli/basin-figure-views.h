/* The views that `basin-cli figure` can draw. */
#pragma once

#include "cli/basin-command.h"
#include "figures/basin-figure.h"

/* The last state, or for the backward pass the first. */
#define BASIN_USUAL_STATE G_MININT

/* The command's own options, as they were given. */
typedef struct {
  char *view, *out, *size;
  int state;
  char *pattern, *show, *projection, *pool, *tag, *where, *items;
  GStrv units;
  gboolean hinton, dark, high_contrast;
  guint threads;
} BasinFigureRequest;

typedef BasinFigure *(*BasinFigureMaker)(const BasinFigureRequest *request, const BasinSetup *setup,
                                         GError **error);

BasinFigureMaker basin_figure_views_find(const char *name, GError **error);
