/* Why a unit, or a weight, changed as it did. `weights` are as the damage leaves them. */
#pragma once

#include "network/basin-trace.h"
#include "network/basin-weights.h"

typedef struct {
  BasinUnit sender;
  float weight;
  float activation; /* at the update's `sender_state` */
  float product;
} BasinContribution;

typedef enum {
  BASIN_UPDATE_FREE,
  BASIN_UPDATE_INITIAL, /* state 0 */
  BASIN_UPDATE_CLAMPED,
  BASIN_UPDATE_ABLATED,
} BasinUpdateKind;

/* The terms of one unit's update into one state. */
typedef struct {
  BasinUpdateKind kind;
  double bias, soft_input, from_senders;
  double new_input; /* their sum; activation noise, which a trace does not hold, comes on top */
  double net_input_before, activation_before;
  double net_input, activation;
  guint sender_state;    /* the state before; in a feedforward pass, the same one */
  GArray *contributions; /* BasinContribution, largest product first, whatever its sign */
} BasinUpdate;

/* The trace must hold every forward field at every tick. */
BasinUpdate basin_update_explain(const BasinTrace *trace, guint pattern, guint state,
                                 BasinUnit unit, const BasinWeights *weights);
void basin_update_clear(BasinUpdate *update);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(BasinUpdate, basin_update_clear)

/* What a pattern's deltas from `first_state` to the last add to each weight and learned bias: the
 * learning rate times the sum of delta times the sender's activation before. Momentum and decay
 * are not the pattern's doing, and are left out. The masks are those of `weights`. For networks
 * that settle. */
BasinWeights *basin_update_dup_weight_changes(const BasinTrace *trace, guint pattern,
                                              guint first_state, const BasinWeights *weights);
