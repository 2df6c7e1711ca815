/* The plane, in net-input space, through three items' settled states. The items lie at (0, 0),
 * (1, 0) and (0.5, 1). */
#pragma once

#include "analysis/dynamics/basin-attractors.h"

typedef struct {
  const BasinAttractors *attractors; /* of the intact network, so that damage leaves it in place */
  guint items[3];
} BasinPlane;

/* Two items that are alike and one that is not, which shows both kinds of border. */
void basin_plane_choose_items(BasinPlane *plane);
void basin_plane_get_corner(guint corner, double *x, double *y);
/* The net input of every unit at a point. */
void basin_plane_fill_start(const BasinPlane *plane, double x, double y, float *net_inputs);
/* The point nearest to some net inputs. */
void basin_plane_project(const BasinPlane *plane, const float *net_inputs, double *x, double *y);
/* How long the network runs from each point: twice the usual time. */
guint basin_plane_count_ticks(const BasinPlane *plane);

/* Some networks are never left without their cue, and so need not hold anything alone: a pool that
 * nothing projects to still has input when they are read. On their plane that input stays on. */
gboolean basin_plane_keeps_input(const BasinPlane *plane);
/* The input at a point, for the whole run: that part of the three items' cues, mixed as their
 * states are. Usually there is none. */
BasinPattern *basin_plane_dup_cue(const BasinPlane *plane, const char *name, double x, double y);
