/* Where pools and projections go: layers of cards, with cells as large as the room allows. */
#pragma once

#include "figures/basin-grid.h"
#include "network/basin-model.h"

/* A part that is left out has no width. */
typedef struct {
  BasinRect frame;
  BasinRect title;
  BasinGrid units;
  BasinGrid input, target; /* smaller copies beneath the units, or beside them */
  BasinRect input_caption, target_caption;
  BasinRect notes; /* for the labels of the most active units */
  BasinRect scale;
  BasinRect loop; /* for a projection to itself */
  guint layer;
} BasinCard;

enum {
  BASIN_MOST_ROUTE_POINTS = 12
};

/* From the sender to the tip of the arrow. */
typedef struct {
  BasinPoint points[BASIN_MOST_ROUTE_POINTS];
  guint n_points;
} BasinRoute;

typedef struct {
  BasinCard *cards;   /* [pool] */
  BasinRoute *routes; /* [projection] */
  double em;
  gboolean in_columns; /* layers run from left to right, not from the bottom up */
} BasinNetworkLayout;

/* Cells at least this many ems wide hold their own labels. */
#define BASIN_LABELLED_CELL 3.4
#define BASIN_NOTE_LINE 1.18 /* ems */

typedef struct {
  gboolean scale_per_pool;
  /* For half the usual room: tighter, with no copies of input and targets, and a hub may lie
   * between its spokes. */
  gboolean compact;
} BasinLayoutOptions;

/* It depends on no pattern or state, so the picture keeps still as they change. NULL if the cards
 * do not fit at this size of text. */
BasinNetworkLayout *basin_network_layout_new(const BasinModel *model, const BasinCanvas *canvas,
                                             BasinRect room, BasinLayoutOptions options);
void basin_network_layout_free(BasinNetworkLayout *layout);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BasinNetworkLayout, basin_network_layout_free)

/* Numbers the pools by their distance from the input, or as they say themselves, with no gaps.
 * Returns the count of layers. */
guint basin_model_assign_layers(const BasinModel *model, guint *layers);

/* Fills `routes` with paths that keep clear of the cards. */
void basin_network_layout_route(BasinNetworkLayout *layout, const BasinModel *model);
double basin_route_get_distance(const BasinRoute *route, double x, double y);
