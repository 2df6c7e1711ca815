#include "recurrent/basin-unfolding.h"

#include <math.h>
#include <string.h>

#include "numeric/basin-kernels.h"

/* Patterns that fill the product's register tile. */
#define TILE_PATTERNS 6
/* Weights up to this size stay near the core between ticks. */
#define CACHED_LINKS 500000
#define LARGEST_UNFOLDING_BYTES (256.0 * 1024 * 1024)

guint basin_unfolding_choose_capacity(const BasinWiring *wiring, guint ticks, guint count,
                                      guint threads, gboolean backward) {
  const BasinModel *model = wiring->model;
  gsize links = 0, shared_links = 0;
  for (guint i = 0; i < model->n_projections; i++) {
    links += basin_model_count_cells(model, i);
    if (basin_matrix_is_large(&wiring->matrices[BASIN_FORWARD][i]))
      shared_links += basin_model_count_cells(model, i);
  }
  /* Few patterns keep their states in the cache; many make each pass over large weights count. */
  const guint wanted = TILE_PATTERNS * (links > CACHED_LINKS ? 10 : backward ? 5 : 7);
  const double state_bytes = (double)(model->n_pools * sizeof(BasinSlice) +
                                      (backward ? 2 * wiring->width * sizeof(float) : 0));
  const guint most = (guint)CLAMP(LARGEST_UNFOLDING_BYTES / (state_bytes * (ticks + 2)), 1, wanted);
  /* Rather than each read all the weights for a few patterns, threads then share the products. */
  if (count <= MIN(most, threads * TILE_PATTERNS / 2) && 2 * shared_links > links)
    return count;

  const guint rounds = (count + most * threads - 1) / (most * threads);
  return (count + rounds * threads - 1) / (rounds * threads);
}

BasinUnfolding *basin_unfolding_new(const BasinWiring *wiring, guint ticks, guint capacity,
                                    gboolean backward) {
  G_STATIC_ASSERT((BASIN_LONGEST_LEAD & (BASIN_LONGEST_LEAD + 1)) == 0);
  const guint n_pools = wiring->model->n_pools;
  const guint kept_states = backward ? ticks + 1 : BASIN_LONGEST_LEAD + 1;
  const gsize floats = (gsize)capacity * kept_states * wiring->width;
  BasinUnfolding *unfolding = g_new(BasinUnfolding, 1);
  *unfolding = (BasinUnfolding){
      .wiring = wiring,
      .n_pools = n_pools,
      .ticks = ticks,
      .capacity = capacity,
      .lead = capacity > 1 ? 2 : BASIN_LONGEST_LEAD,
      .state_mask = backward ? G_MAXUINT : BASIN_LONGEST_LEAD,
      .slices = g_new(BasinSlice, (gsize)capacity * n_pools * (ticks + 2)),
      .activations = basin_floats_new(floats),
      .deltas = backward ? basin_floats_new(floats) : NULL,
      .running = basin_floats_new_filled(capacity * wiring->width, 0),
      .errors = g_new(BasinErrors, (gsize)capacity * n_pools),
      .merged_clamps = g_ptr_array_new_with_free_func(g_aligned_free),
  };
  return unfolding;
}

void basin_unfolding_free(BasinUnfolding *unfolding) {
  g_free(unfolding->slices);
  g_aligned_free(unfolding->activations);
  g_aligned_free(unfolding->deltas);
  g_aligned_free(unfolding->running);
  g_free(unfolding->errors);
  g_ptr_array_unref(unfolding->merged_clamps);
  g_free(unfolding);
}

static const float *merge_clamps(BasinUnfolding *unfolding, gsize padded, const float *under,
                                 const float *over) {
  float *merged = basin_floats_new(padded);
  for (gsize unit = 0; unit < padded; unit++)
    merged[unit] = isnan(over[unit]) ? under[unit] : over[unit];
  g_ptr_array_add(unfolding->merged_clamps, merged);
  return merged;
}

static void lay_clamp(BasinUnfolding *unfolding, guint pattern, guint pool, const float *values,
                      BasinPeriod period) {
  const BasinWiredPool *wired = &unfolding->wiring->pools[pool];
  const float *under = NULL, *clamp = NULL;
  gboolean held = FALSE;
  for (guint state = period.first; state < period.end; state++) {
    BasinSlice *slice = basin_unfolding_get_slices(unfolding, pool, state) + pattern;
    if (state == period.first || slice->clamp != under) {
      under = slice->clamp;
      clamp = under ? merge_clamps(unfolding, wired->padded, under, values) : values;
      held = basin_kernels_get()->are_finite(wired->units, clamp);
    }
    slice->clamp = clamp;
    slice->held = held;
  }
}

static void lay_event(BasinUnfolding *unfolding, guint pattern, const BasinEvent *event) {
  const BasinPeriod period =
      basin_event_get_period(event, unfolding->wiring->model->ticks_per_interval, unfolding->ticks);
  if (event->kind == BASIN_EVENT_HARD) {
    lay_clamp(unfolding, pattern, event->pool, event->values, period);
    return;
  }
  for (guint state = period.first; state < period.end; state++) {
    BasinSlice *slice = basin_unfolding_get_slices(unfolding, event->pool, state) + pattern;
    *(event->kind == BASIN_EVENT_SOFT ? &slice->soft_input : &slice->target) = event->values;
  }
}

void basin_unfolding_load(BasinUnfolding *unfolding, const BasinPattern *const *patterns,
                          guint n_patterns) {
  const gsize pools = (gsize)unfolding->capacity * unfolding->n_pools;
  unfolding->patterns = patterns;
  unfolding->n_patterns = n_patterns;
  memset(unfolding->slices, 0, pools * (unfolding->ticks + 2) * sizeof(BasinSlice));
  memset(unfolding->errors, 0, pools * sizeof(BasinErrors));
  g_ptr_array_set_size(unfolding->merged_clamps, 0);

  for (guint pattern = 0; pattern < n_patterns; pattern++) {
    for (guint i = 0; i < patterns[pattern]->n_events; i++)
      lay_event(unfolding, pattern, &patterns[pattern]->events[i]);
    for (guint pool = 0; pool < unfolding->n_pools; pool++)
      if (unfolding->wiring->pools[pool].ablation)
        lay_clamp(unfolding, pattern, pool, unfolding->wiring->pools[pool].ablation,
                  (BasinPeriod){0, unfolding->ticks + 1});
  }
}

BasinErrors basin_unfolding_sum_errors(const BasinUnfolding *unfolding, guint pattern) {
  const BasinErrors *pools = unfolding->errors + (gsize)pattern * unfolding->n_pools;
  const guint per_interval = unfolding->wiring->model->ticks_per_interval;
  BasinErrors sum = {0};
  for (guint pool = 0; pool < unfolding->n_pools; pool++) {
    sum.squared += pools[pool].squared / per_interval;
    sum.cross_entropy += pools[pool].cross_entropy / per_interval;
  }
  return sum;
}
