/* A small recurrent network as one square matrix, and its energy. */
#pragma once

#include "network/basin-run.h"

#define BASIN_COUPLING_MOST_UNITS 1024

typedef struct {
  guint units;     /* of all pools, end to end */
  double *weights; /* [sender][receiver], as damaged; 0 to and from an ablated unit */
  double *bias;    /* [unit]; minus infinity for an ablated one */
} BasinCoupling;

gboolean basin_coupling_applies(const BasinModel *model);
BasinCoupling *basin_coupling_new(const BasinNetwork *network);
void basin_coupling_free(BasinCoupling *coupling);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BasinCoupling, basin_coupling_free)

static inline double basin_coupling_get(const BasinCoupling *coupling, gsize from, gsize to) {
  return coupling->weights[from * coupling->units + to];
}

/* Whether every link equals the one that runs the other way. Only then is there an energy. */
gboolean basin_coupling_is_symmetric(const BasinCoupling *coupling);

/* Hopfield's (1984) energy for logistic units, with no external input:
 * -a'Wa/2 - b'a + sum of a ln a + (1-a) ln(1-a). */
double basin_coupling_measure_energy(const BasinCoupling *coupling, const float *activations);
