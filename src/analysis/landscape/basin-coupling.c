#include "analysis/landscape/basin-coupling.h"

#include <math.h>

#include "network/basin-kind.h"

#define ROUNDING 1e-6

gboolean basin_coupling_applies(const BasinModel *model) {
  return model->kind->settles && basin_model_count_units(model) <= BASIN_COUPLING_MOST_UNITS;
}

static void add_projection(BasinCoupling *coupling, const BasinProjectionWeights *links,
                           gsize first_sender, gsize first_receiver) {
  for (gsize s = 0; s < links->senders; s++) {
    for (gsize r = 0; r < links->receivers; r++) {
      const gsize from = first_sender + s, to = first_receiver + r;
      if (isfinite(coupling->bias[from]) && isfinite(coupling->bias[to]))
        coupling->weights[from * coupling->units + to] += basin_projection_weights_get(links, s, r);
    }
  }
}

BasinCoupling *basin_coupling_new(const BasinNetwork *network) {
  const BasinModel *model = network->model;
  g_autoptr(BasinWeights) weights = basin_damage_apply(network->damage, model, network->weights);
  const gsize units = basin_model_count_units(model);
  BasinCoupling *coupling = g_new(BasinCoupling, 1);
  *coupling = (BasinCoupling){units, g_new0(double, units *units), g_new0(double, units)};

  double *bias = coupling->bias;
  for (guint p = 0; p < model->n_pools; p++) {
    const BasinPoolWeights *pool = &weights->pools[p];
    for (guint u = 0; u < pool->units; u++)
      *bias++ = pool->ablated && pool->ablated[u] ? -INFINITY : pool->bias[u];
  }
  for (guint p = 0; p < model->n_projections; p++)
    add_projection(coupling, &weights->projections[p],
                   basin_model_get_first_unit(model, model->projections[p].from),
                   basin_model_get_first_unit(model, model->projections[p].to));
  return coupling;
}

void basin_coupling_free(BasinCoupling *coupling) {
  g_free(coupling->weights);
  g_free(coupling->bias);
  g_free(coupling);
}

gboolean basin_coupling_is_symmetric(const BasinCoupling *coupling) {
  for (guint i = 0; i < coupling->units; i++) {
    for (guint j = 0; j < i; j++) {
      const double there = basin_coupling_get(coupling, i, j);
      if (fabs(there - basin_coupling_get(coupling, j, i)) > ROUNDING * fabs(there))
        return FALSE;
    }
  }
  return TRUE;
}

static double times_own_log(double x) {
  return x > 0 ? x * log(x) : 0;
}

double basin_coupling_measure_energy(const BasinCoupling *coupling, const float *activations) {
  double energy = 0;
  for (guint i = 0; i < coupling->units; i++) {
    if (!isfinite(coupling->bias[i]))
      continue;
    double support = 0;
    for (guint j = 0; j < coupling->units; j++)
      support += basin_coupling_get(coupling, i, j) * activations[j];
    const double a = activations[i];
    energy += times_own_log(a) + times_own_log(1 - a) - a * (support / 2 + coupling->bias[i]);
  }
  return energy;
}
