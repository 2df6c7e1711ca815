#include "analysis/landscape/basin-hebb.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "analysis/landscape/basin-coupling.h"
#include "network/basin-error.h"

gboolean basin_hebb_applies(const BasinModel *model) {
  return basin_coupling_applies(model) && model->n_pools == 1 && model->n_projections == 1 &&
         model->pools[0].bias == BASIN_BIAS_LEARNED &&
         model->projections[0].links == BASIN_LINKS_FULL &&
         model->projections[0].sign == BASIN_SIGN_ANY && model->projections[0].learning_rate != 0;
}

static float get_sign(float target) {
  return isnan(target) ? 0 : 2 * target - 1;
}

static void add_pattern(float *links, const float *target, gsize units) {
  const float step = 2.0F * BASIN_HEBB_GAIN / units;
  for (gsize i = 0; i < units; i++)
    for (gsize j = 0; j < units; j++)
      links[i * units + j] += i == j ? 0 : get_sign(target[i]) * get_sign(target[j]) * step;
}

BasinWeights *basin_hebb_store(const BasinModel *model, const BasinPatternSet *patterns,
                               GError **error) {
  if (!basin_hebb_applies(model)) {
    basin_input_fail(error, _("Hebbian storage needs one pool with learned biases, fully linked to "
                              "itself by weights that are free to change."));
    return NULL;
  }
  const gsize units = model->pools[0].units;
  g_autoptr(BasinWeights) weights = basin_weights_new_zero(model);
  float *links = weights->projections[0].values;
  g_autoptr(GHashTable) stored =
      g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
  for (guint p = 0; p < basin_pattern_set_count(patterns); p++) {
    const BasinEvent *target =
        basin_pattern_find_event(basin_pattern_set_get(patterns, p), BASIN_EVENT_TARGET, 0);
    if (target && g_hash_table_add(stored, g_bytes_new(target->values, units * sizeof(float))))
      add_pattern(links, target->values, units);
  }
  if (g_hash_table_size(stored) == 0) {
    basin_input_fail(error, _("No pattern has a target to store."));
    return NULL;
  }
  for (gsize i = 0; i < units; i++)
    for (gsize j = 0; j < units; j++)
      weights->pools[0].bias[j] -= links[i * units + j] / 2;
  return g_steal_pointer(&weights);
}
