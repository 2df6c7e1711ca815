/* Carries activations forward, or deltas back, through the weights of an unfolded network.
 *
 * All pools update together from the state before, but they need not be computed in step. Each
 * runs as far as its sources allow, so that one pass over a projection's weights serves several
 * ticks as well as several patterns. Products that would repeat, or feed a held pool, are skipped.
 * None of this changes a result. */
#pragma once

#include "recurrent/basin-unfolding.h"

typedef struct BasinFlow BasinFlow;

/* Computes one pool at one state for every pattern, and sets what it sends. `terms[pattern]` holds
 * what its feeds deliver, with room for one more row. */
typedef void (*BasinFlowStep)(guint pool, guint state, BasinTerms *terms, gpointer data);

/* Scratch space for unfoldings like this one. `threads` share large products. */
BasinFlow *basin_flow_new(const BasinUnfolding *like, guint threads);
void basin_flow_free(BasinFlow *flow);

/* Takes each pool through `steps[pool]` states: from state 1 up, or from the last state down. A
 * pool's sources must take at least one step fewer than it does. Stops early if cancelled. */
void basin_flow_run(BasinFlow *flow, const BasinUnfolding *unfolding, BasinDirection direction,
                    const guint *steps, GCancellable *cancellable, BasinFlowStep arrive,
                    gpointer data);
