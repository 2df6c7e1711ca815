#include "formats/basin-weight-set.h"

enum {
  MOST_CHECKPOINTS = 32,
  FEWEST_CHECKPOINTS = 2,
  CHECKPOINT_CELLS = 16 << 20, /* links in all the checkpoints of one set */
};

static void clear_checkpoint(gpointer data) {
  BasinCheckpoint *checkpoint = data;
  basin_weights_unref(checkpoint->weights);
}

static void append_checkpoint(BasinWeightSet *set, guint epoch, const BasinWeights *weights) {
  BasinCheckpoint checkpoint = {epoch, basin_weights_ref(weights)};
  g_array_append_val(set->checkpoints, checkpoint);
}

BasinWeightSet *basin_weight_set_new(const char *name, const BasinWeights *weights, guint64 seed) {
  BasinWeightSet *set = g_atomic_rc_box_new0(BasinWeightSet);
  set->name = g_strdup(name);
  set->weights = basin_weights_ref(weights);
  set->progress.seed = seed;
  set->curve = g_array_new(FALSE, FALSE, sizeof(BasinErrorPoint));
  set->test_curve = g_array_new(FALSE, FALSE, sizeof(BasinErrorPoint));
  set->checkpoints = g_array_new(FALSE, FALSE, sizeof(BasinCheckpoint));
  g_array_set_clear_func(set->checkpoints, clear_checkpoint);
  return set;
}

BasinWeightSet *basin_weight_set_copy(const BasinWeightSet *set) {
  BasinWeightSet *copy = basin_weight_set_new(set->name, set->weights, set->progress.seed);
  copy->trained = set->trained;
  copy->progress = basin_progress_copy(&set->progress);
  copy->origin = g_strdup(set->origin);
  g_array_append_vals(copy->curve, set->curve->data, set->curve->len);
  g_array_append_vals(copy->test_curve, set->test_curve->data, set->test_curve->len);
  for (guint i = 0; i < set->checkpoints->len; i++) {
    const BasinCheckpoint *checkpoint = &g_array_index(set->checkpoints, BasinCheckpoint, i);
    append_checkpoint(copy, checkpoint->epoch, checkpoint->weights);
  }
  return copy;
}

BasinWeightSet *basin_weight_set_ref(const BasinWeightSet *set) {
  return g_atomic_rc_box_acquire((BasinWeightSet *)set);
}

static void clear_weight_set(gpointer data) {
  BasinWeightSet *set = data;
  g_free(set->name);
  basin_weights_unref(set->weights);
  basin_progress_clear(&set->progress);
  g_array_unref(set->curve);
  g_array_unref(set->test_curve);
  g_array_unref(set->checkpoints);
  g_free(set->origin);
}

void basin_weight_set_unref(BasinWeightSet *set) {
  g_atomic_rc_box_release_full(set, clear_weight_set);
}

gboolean basin_weight_set_wants_checkpoint(const BasinWeightSet *set, guint epoch) {
  const BasinCheckpoint *kept = (const BasinCheckpoint *)set->checkpoints->data;
  guint count = set->checkpoints->len;
  if (count == 0)
    return TRUE;
  guint spacing = count > 1 ? kept[1].epoch - kept[0].epoch : 1;
  return epoch >= kept[count - 1].epoch + spacing;
}

void basin_weight_set_add_checkpoint(BasinWeightSet *set, guint epoch,
                                     const BasinWeights *weights) {
  gsize cells = 1;
  for (guint p = 0; p < weights->n_projections; p++)
    cells += (gsize)weights->projections[p].senders * weights->projections[p].receivers;
  guint limit = CLAMP(CHECKPOINT_CELLS / cells, FEWEST_CHECKPOINTS, MOST_CHECKPOINTS);

  append_checkpoint(set, epoch, weights);
  if (set->checkpoints->len > limit)
    for (guint i = 1; i < set->checkpoints->len; i++)
      g_array_remove_index(set->checkpoints, i);
}
