#include "editing/basin-carry.h"

#include <math.h>
#include <string.h>

static gboolean same_number(double a, double b) {
  return a == b || (isnan(a) && isnan(b));
}

static gboolean same_links(const BasinProjection *a, const BasinProjection *b) {
  return a->links == b->links && (a->links != BASIN_LINKS_SPARSE || a->share == b->share);
}

static gboolean same_bias(const BasinPool *a, const BasinPool *b) {
  return a->bias == b->bias && (a->bias != BASIN_BIAS_FIXED || a->fixed_bias == b->fixed_bias);
}

gboolean basin_remodel_keeps_weights(const BasinRemodel *remodel) {
  const BasinModel *old = remodel->old, *new = remodel->new;
  if (!basin_remodel_keeps_pools(remodel) || old->n_projections != new->n_projections)
    return FALSE;
  for (guint p = 0; p < new->n_pools; p++)
    if (!same_bias(&old->pools[p], &new->pools[p]) ||
        basin_model_count_groups(old, p) != basin_model_count_groups(new, p))
      return FALSE;
  for (guint j = 0; j < new->n_projections; j++) {
    const BasinProjection *a = &old->projections[j], *b = &new->projections[j];
    if (a->from != b->from || a->to != b->to || !same_links(a, b) || a->sign != b->sign ||
        !same_number(a->weight, b->weight) || !same_number(a->weight_range, b->weight_range))
      return FALSE;
  }
  return TRUE;
}

typedef struct {
  const BasinRemodel *remodel;
  gboolean trained;
} Carrier;

static void carry_links(const BasinProjection *was, const BasinProjection *is,
                        const BasinProjectionWeights *old, BasinProjectionWeights *new) {
  const gboolean keeps_mask = same_links(was, is);
  if (keeps_mask && old->present)
    basin_projection_weights_ensure_present(new);
  for (gsize from = 0; from < MIN(old->senders, new->senders); from++) {
    for (gsize to = 0; to < MIN(old->receivers, new->receivers); to++) {
      const gsize link = from * new->receivers + to;
      const gboolean existed = !old->present || old->present[from * old->receivers + to];
      if (keeps_mask && new->present)
        new->present[link] = existed;
      if (new->present && !new->present[link])
        new->values[link] = 0;
      else if (existed)
        new->values[link] = basin_projection_weights_get(old, from, to);
    }
  }
}

/* Drawn weights turn round, as if drawn with this sign. Learned ones stop at 0, as in training. */
static void impose_sign(BasinSign sign, gboolean trained, BasinProjectionWeights *links) {
  const float direction = sign == BASIN_SIGN_POSITIVE ? 1 : -1;
  for (gsize i = 0; i < (gsize)links->senders * links->receivers; i++)
    if (links->values[i] * direction < 0)
      links->values[i] = trained ? 0 : -links->values[i];
}

static void carry_projection(const Carrier *carrier, guint index, const BasinWeights *old,
                             BasinWeights *new) {
  const BasinRemodel *remodel = carrier->remodel;
  const BasinProjection *is = &remodel->new->projections[index];
  const int origin = basin_model_find_projection(remodel->old, remodel->origins[is->from],
                                                 remodel->origins[is->to]);
  if (origin < 0)
    return;
  const BasinProjection *was = &remodel->old->projections[origin];
  const gboolean given_weight = !isnan(is->weight) && is->weight != was->weight;
  const gboolean drawn_otherwise =
      !same_number(was->weight, is->weight) || !same_number(was->weight_range, is->weight_range);
  if (given_weight || (drawn_otherwise && !carrier->trained))
    return;
  carry_links(was, is, &old->projections[origin], &new->projections[index]);
  if (is->sign != was->sign && is->sign != BASIN_SIGN_ANY)
    impose_sign(is->sign, carrier->trained, &new->projections[index]);
}

static BasinWeights *carry(const Carrier *carrier, const BasinWeights *old,
                           const BasinWeights *fresh) {
  const BasinRemodel *remodel = carrier->remodel;
  BasinWeights *new = basin_weights_copy(fresh);
  for (guint j = 0; j < new->n_projections; j++)
    carry_projection(carrier, j, old, new);
  for (guint p = 0; p < new->n_pools; p++) {
    if (remodel->origins[p] < 0)
      continue;
    const BasinPool *was = &remodel->old->pools[remodel->origins[p]], *is = &remodel->new->pools[p];
    const BasinPoolWeights *from = &old->pools[remodel->origins[p]];
    const guint units = MIN(was->units, is->units);
    if (same_bias(was, is) || is->bias == BASIN_BIAS_LEARNED)
      memcpy(new->pools[p].bias, from->bias, units * sizeof(float));
    if (from->ablated)
      memcpy(basin_pool_weights_ensure_ablated(&new->pools[p]), from->ablated, units);
  }
  return new;
}

BasinWeightSet *basin_carry_weight_set(const BasinRemodel *remodel, const BasinWeightSet *set,
                                       const BasinWeights *fresh) {
  if (basin_remodel_keeps_weights(remodel))
    return basin_weight_set_ref(set);
  const Carrier carrier = {remodel, set->trained};
  BasinWeightSet *carried = basin_weight_set_copy(set);
  basin_weights_unref(carried->weights);
  carried->weights = carry(&carrier, set->weights, fresh);
  for (guint i = 0; i < carried->checkpoints->len; i++) {
    BasinCheckpoint *checkpoint = &g_array_index(carried->checkpoints, BasinCheckpoint, i);
    g_autoptr(BasinWeights) old = checkpoint->weights;
    checkpoint->weights = carry(&carrier, old, fresh);
  }
  /* Momentum and adapted rates belong to the error surface that was. */
  g_clear_pointer(&carried->progress.change, basin_weights_unref);
  g_clear_pointer(&carried->progress.rates, basin_weights_unref);
  return carried;
}
