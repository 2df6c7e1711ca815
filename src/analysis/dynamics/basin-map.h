/* Basins of attraction on a plane, to half a step beyond its three items. */
#pragma once

#include "analysis/dynamics/basin-plane.h"

#define BASIN_MAP_LOW (-0.5)
#define BASIN_MAP_HIGH 1.5

enum {
  BASIN_MAP_COARSE = 24, /* points along a side */
  BASIN_MAP_FINE = 96,
};

#define BASIN_MAP_SPURIOUS_BEYOND 0.8 /* spacings */

typedef struct {
  guint item;        /* the nearest to where the network ends */
  float distance;    /* from that item */
  gboolean spurious; /* it is past BASIN_MAP_SPURIOUS_BEYOND */
  gboolean stray;    /* a cleanup memory is silent, or gives a symbol that is like no item */
  gboolean inferred; /* from the points around it, rather than run */
} BasinMapPoint;

typedef struct {
  BasinPlane plane; /* holds a reference */
  guint size;
  BasinMapPoint *points; /* [row from the top][column] */
  gboolean damaged;
} BasinMap;

/* A spiking network never comes to rest. */
gboolean basin_map_applies(const BasinModel *model);
/* Runs the network from each of `size` by `size` points. A large network is run from the points of
 * a coarse map, and then only between those that end differently. */
BasinMap *basin_map_new(const BasinPlane *plane, const BasinNetwork *network, guint size,
                        guint threads, GCancellable *cancellable, GError **error);
BasinMap *basin_map_ref(const BasinMap *map);
void basin_map_unref(BasinMap *map);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BasinMap, basin_map_unref)

void basin_map_locate(const BasinMap *map, guint point, double *x, double *y);
