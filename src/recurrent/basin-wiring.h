/* A network's weights and connections, laid out for the engine. */
#pragma once

#include "network/basin-run.h"
#include "numeric/basin-matrix.h"
#include "recurrent/basin-equations.h"

typedef enum {
  BASIN_FORWARD,  /* activations, from senders to receivers and from early to late */
  BASIN_BACKWARD, /* deltas, the other way in both */
} BasinDirection;

/* A projection as seen from the pool that it feeds in one direction. */
typedef struct {
  guint source;
  const BasinMatrix *matrix;
} BasinFeed;

typedef struct {
  guint units;
  gsize padded;
  gsize offset; /* in a row of all pools */
  BasinFeed *feeds[2];
  guint n_feeds[2];
  gboolean has_deltas;
  float *bias;
  BasinDynamics dynamics;
  float *ablation; /* a clamp, or NULL */
  BasinPoolNoise noise;
  float *rest_net, *rest_activation; /* state 0 when there is no input */
} BasinWiredPool;

typedef struct {
  BasinModel *model;
  const BasinEquations *equations;
  float dt;
  BasinWiredPool *pools;
  gsize width;              /* of a row of all pools */
  BasinMatrix *matrices[2]; /* [projection]: sender x receiver, and the transpose where needed */
} BasinWiring;

typedef enum {
  BASIN_DELTAS_NONE,
  BASIN_DELTAS_TO_LEARN, /* not for pools that nothing feeds and that have no bias to learn */
  BASIN_DELTAS_ALL,
} BasinDeltas;

BasinWiring *basin_wiring_new(const BasinNetwork *network, BasinDeltas deltas);
void basin_wiring_free(BasinWiring *wiring);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BasinWiring, basin_wiring_free)

/* Sets state 0 of a pool from a net input, plus any soft input. */
void basin_wiring_start(const BasinWiring *wiring, guint pool, const float *from,
                        const float *soft_input, float *net, float *activation);
/* Call after changing the pool's bias. */
void basin_wiring_refresh_rest(BasinWiring *wiring, guint pool);
