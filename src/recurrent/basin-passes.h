/* The forward and backward passes over an unfolded network. */
#pragma once

#include "recurrent/basin-flow.h"

/* The unfolding's patterns are those of `trace` and `start` from number `first` on. */
typedef struct {
  BasinUnfolding *unfolding;
  BasinFlow *flow;
  BasinTrace *trace;  /* may be NULL */
  const float *start; /* may be NULL */
  guint first;
  gboolean errors;
  guint64 noise_draw;
  GCancellable *cancellable;
} BasinPass;

/* Computes only the states that the trace, the errors or the backward pass depend on. */
void basin_pass_forward(const BasinPass *pass);
void basin_pass_backward(const BasinPass *pass);
