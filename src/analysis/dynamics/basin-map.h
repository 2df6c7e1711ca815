/* Basins of attraction on the plane, in net-input space, through three items' settled states.
 *
 * The items lie at (0, 0), (1, 0) and (0.5, 1), and the map reaches half a step beyond them. */
#pragma once

#include "analysis/dynamics/basin-attractors.h"

#define BASIN_MAP_LOW (-0.5)
#define BASIN_MAP_HIGH 1.5

enum {
  BASIN_MAP_COARSE = 24, /* points along a side */
  BASIN_MAP_FINE = 96,
};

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

#define BASIN_MAP_SPURIOUS_BEYOND 0.8 /* spacings */

typedef struct {
  guint item;        /* the nearest to where the network ends */
  float distance;    /* from that item */
  gboolean spurious; /* it is past BASIN_MAP_SPURIOUS_BEYOND */
} BasinMapPoint;

typedef struct {
  BasinPlane plane; /* holds a reference */
  guint size;
  BasinMapPoint *points; /* [row from the top][column] */
  gboolean damaged;
} BasinMap;

/* Runs the network with no input from each of `size` by `size` points. */
BasinMap *basin_map_new(const BasinPlane *plane, const BasinNetwork *network, guint size,
                        guint threads, GCancellable *cancellable, GError **error);
BasinMap *basin_map_ref(const BasinMap *map);
void basin_map_unref(BasinMap *map);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BasinMap, basin_map_unref)

void basin_map_locate(const BasinMap *map, guint point, double *x, double *y);
