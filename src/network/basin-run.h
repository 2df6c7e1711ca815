/* Running patterns through a network of any kind. */
#pragma once

#include <gio/gio.h>

#include "network/basin-damage.h"
#include "network/basin-trace.h"

/* A network as it stands. It borrows its parts. */
typedef struct {
  const BasinModel *model;
  const BasinWeights *weights; /* intact */
  const BasinDamage *damage;   /* may be NULL */
} BasinNetwork;

/* Zero is the default of every member after the patterns. */
typedef struct {
  BasinNetwork network;
  const BasinPattern *const *patterns;
  guint n_patterns;
  BasinRecording recording;
  guint ticks;        /* 0: the model's. More runs on, with no further input */
  const float *start; /* [pattern][unit]: net inputs at state 0 in place of the usual ones */
  guint64 noise_draw; /* another number gives other activation noise */
  guint threads;      /* 0: all cores */
  GCancellable *cancellable;
} BasinRun;

/* A pattern's bytes do not depend on the threads, the recording or the other patterns. Safe to
 * call from several threads at once. Fails if cancelled, or if the trace would be too large. */
BasinTrace *basin_run(const BasinRun *run, GError **error);

/* Every forward field of one pattern at every state. */
BasinTrace *basin_run_pattern(const BasinNetwork *network, const BasinPattern *pattern,
                              GError **error);
