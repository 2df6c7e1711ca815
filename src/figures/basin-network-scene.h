/* A view of the network, turned into what is to be drawn of each pool and projection. */
#pragma once

#include "figures/basin-network-figure.h"
#include "figures/basin-network-layout.h"

typedef struct {
  const BasinPool *pool;
  float *shown;          /* NAN where there is nothing to show */
  float *input;          /* a clamp's value, else soft input, else NAN */
  float *rarity;         /* [unit]: the share of stored targets in which it is off; may be NULL */
  guint8 *clamped;       /* [unit]; ablated units are not */
  const guint8 *ablated; /* [unit] */
  const float *target;   /* NULL if no unit has one */
  guint n_clamped, n_soft, n_ablated;
  BasinScale scale; /* of `shown` */
  BasinScale activation_scale;
  gboolean selected;
  char *damage; /* the lesions on it in words, or NULL */
} BasinPoolScene;

typedef struct {
  gboolean selected;
  char *damage;
} BasinProjectionScene;

typedef struct {
  BasinTrace *trace;
  guint pattern, state;
  BasinShow show;
  BasinPoolScene *pools;
  BasinProjectionScene *projections;
  GArray *selected_units; /* BasinUnit */
  gboolean has_focus;
  BasinUnit focus;
  gboolean scale_per_pool; /* since activations are not all between 0 and 1 */
  BasinScale soft_scale;
  char *damage; /* all lesions in words, or NULL */
} BasinNetworkScene;

void basin_network_scene_init(BasinNetworkScene *scene, const BasinNetworkView *view);
void basin_network_scene_clear(BasinNetworkScene *scene);

/* Translated: what the colours of the units stand for. */
const char *basin_show_get_title(BasinShow show);
/* One unit's value at the scene's state; NAN if there is none. */
float basin_network_scene_get(const BasinNetworkScene *scene, BasinField field, BasinUnit unit);

void basin_network_scene_draw_pool(const BasinNetworkScene *scene, guint pool,
                                   const BasinCard *card, const BasinCanvas *canvas);
void basin_network_scene_draw_projection(const BasinNetworkScene *scene, guint projection,
                                         const BasinRoute *route, const BasinCanvas *canvas);
