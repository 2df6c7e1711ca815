/* The whole state space of a network of two units, with no input: its flow, its fixed points and
 * their basins. */
#pragma once

#include "network/basin-run.h"

typedef enum {
  BASIN_FIXED_ATTRACTOR,
  BASIN_FIXED_SADDLE,
  BASIN_FIXED_REPELLER,
} BasinFixedKind;

typedef struct {
  double at[2]; /* activations */
  BasinFixedKind kind;
} BasinFixedPoint;

enum {
  BASIN_PORTRAIT_SIDE = 75,      /* cells */
  BASIN_PORTRAIT_MOST_FIXED = 9, /* which is all that two logistic units can have */
};

typedef struct {
  float at[2], move[2]; /* its middle, and the change of activation in one tick from there */
  int attractor;        /* the fixed point that it ends at, or -1 */
} BasinPortraitCell;

typedef struct {
  BasinFixedPoint fixed[BASIN_PORTRAIT_MOST_FIXED]; /* the attractors first */
  guint n_fixed, n_attractors;
  BasinPortraitCell cells[BASIN_PORTRAIT_SIDE * BASIN_PORTRAIT_SIDE]; /* rows from the top */
} BasinPortrait;

gboolean basin_portrait_applies(const BasinModel *model);
/* Leaves activation noise out. */
BasinPortrait *basin_portrait_new(const BasinNetwork *network, GCancellable *cancellable,
                                  GError **error);
BasinPortrait *basin_portrait_ref(const BasinPortrait *portrait);
void basin_portrait_unref(BasinPortrait *portrait);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BasinPortrait, basin_portrait_unref)

/* The unit along an axis, 0 or 1. */
BasinUnit basin_portrait_get_unit(const BasinModel *model, guint axis);
/* A cue that sets state 0 to a point, and then lets go. */
BasinPattern *basin_portrait_new_cue(const BasinModel *model, const char *name, const double at[2]);
