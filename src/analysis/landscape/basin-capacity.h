/* How many random patterns one pool can hold, stored in a Hebbian step or by backpropagation. */
#pragma once

#include <gio/gio.h>

#include "network/basin-model.h"
#include "numeric/basin-statistics.h"

typedef enum {
  BASIN_STORAGE_HEBBIAN,
  BASIN_STORAGE_BACKPROPAGATION,
  BASIN_N_STORAGES,
} BasinStorage;

enum {
  BASIN_CAPACITY_LEVELS = 8, /* evenly up to 0.4 patterns per unit */
  BASIN_CAPACITY_REPEATS = 4,
  BASIN_CAPACITY_EPOCHS = 40,
  BASIN_CAPACITY_FLIPPED = 10, /* per cent of a cue's units */
  BASIN_CAPACITY_MATCHED = 95, /* per cent of the units must end right for a recall */
};

/* A new sweep is `{.seed = seed}`. */
typedef struct {
  guint64 seed;
  guint units;
  guint levels; /* measured so far */
  guint stored[BASIN_CAPACITY_LEVELS];
  BasinEstimate recalled[BASIN_N_STORAGES][BASIN_CAPACITY_LEVELS]; /* shares, over the repeats */
} BasinCapacity;

gboolean basin_capacity_applies(const BasinModel *model);

/* Measures the next level. Backpropagation has options of its own, since the model's suit other
 * patterns, and new cues in every epoch; both ways are tested on the same unseen cues. */
gboolean basin_capacity_advance(BasinCapacity *capacity, const BasinModel *model,
                                GCancellable *cancellable, GError **error);
