/* The network unfolded in time (the handbook's figure 8.2), for a few patterns that run together.
 */
#pragma once

#include "recurrent/basin-wiring.h"

/* One pool at one state of one pattern. NULL rows mean none, or for deltas, zeros. */
typedef struct {
  const float *clamp, *soft_input, *target;
  /* What the pool sends in each direction: its activations, and its deltas. Activations that
   * repeat, under a clamp or at rest, are one row, so that equal pointers mean equal values. */
  const float *sent[2];
  gboolean held; /* every unit is clamped */
} BasinSlice;

/* The most states that a pool may run ahead of the slowest. */
#define BASIN_LONGEST_LEAD 3

typedef struct {
  const BasinWiring *wiring;
  guint n_pools;
  guint ticks;
  guint capacity;
  guint lead;
  guint state_mask; /* picks a state's place among those that are kept */

  const BasinPattern *const *patterns;
  guint n_patterns;
  BasinSlice *slices;  /* [pool][state][pattern], to one state past the last */
  float *activations;  /* [kept state][pattern][width] */
  float *deltas;       /* [state][pattern][width], or NULL */
  float *running;      /* [pattern][width]: net inputs going forward, averaged deltas going back */
  BasinErrors *errors; /* [pattern][pool] */
  GPtrArray *merged_clamps;
} BasinUnfolding;

/* Room for `capacity` patterns. Without `backward`, only the latest activations are kept. */
BasinUnfolding *basin_unfolding_new(const BasinWiring *wiring, guint ticks, guint capacity,
                                    gboolean backward);
void basin_unfolding_free(BasinUnfolding *unfolding);

/* Lays these patterns' events, and any ablation, out over the states. */
void basin_unfolding_load(BasinUnfolding *unfolding, const BasinPattern *const *patterns,
                          guint n_patterns);
BasinErrors basin_unfolding_sum_errors(const BasinUnfolding *unfolding, guint pattern);

/* How many patterns to run together, when `count` are to be shared between `threads`. */
guint basin_unfolding_choose_capacity(const BasinWiring *wiring, guint ticks, guint count,
                                      guint threads, gboolean backward);

/* A pool's slices at one state, by pattern. Those of the next state follow `capacity` later. */
static inline BasinSlice *basin_unfolding_get_slices(const BasinUnfolding *unfolding, guint pool,
                                                     guint state) {
  return unfolding->slices + ((gsize)pool * (unfolding->ticks + 2) + state) * unfolding->capacity;
}

/* These three give the first pattern's row; each further pattern's is a `width` later. */
static inline float *basin_unfolding_get_running(const BasinUnfolding *unfolding, guint pool) {
  return unfolding->running + unfolding->wiring->pools[pool].offset;
}

static inline float *basin_unfolding_get_activations(const BasinUnfolding *unfolding, guint pool,
                                                     guint state) {
  const gsize row = (gsize)(state & unfolding->state_mask) * unfolding->capacity;
  return unfolding->activations + row * unfolding->wiring->width +
         unfolding->wiring->pools[pool].offset;
}

static inline float *basin_unfolding_get_deltas(const BasinUnfolding *unfolding, guint pool,
                                                guint state) {
  const gsize row = (gsize)state * unfolding->capacity;
  return unfolding->deltas + row * unfolding->wiring->width + unfolding->wiring->pools[pool].offset;
}
