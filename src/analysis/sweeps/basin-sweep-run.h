/* Doing the cases that a sweep still lacks. */
#pragma once

#include "analysis/sweeps/basin-sweep.h"

typedef struct {
  guint cases_done, cases; /* of the shard */
  guint networks_training;
  double share;        /* of the shard's work that is done, training included */
  double seconds_left; /* NAN until it can be guessed */
} BasinSweepProgress;

/* The callbacks may be NULL. They come from any thread, but one at a time. */
typedef struct {
  guint threads;
  guint shard, n_shards; /* from 0; no shards means all the cases */
  GCancellable *cancellable;
  gboolean (*keep_network)(const BasinSweep *sweep, guint network, gpointer data, GError **error);
  gboolean (*keep_case)(const BasinSweep *sweep, guint number, gpointer data, GError **error);
  void (*report)(const BasinSweepProgress *progress, gpointer data);
  gpointer data;
} BasinSweepRun;

/* What is done stays in the sweep if this fails or is cancelled; call it again to go on. */
gboolean basin_sweep_run(BasinSweep *sweep, const BasinSweepRun *run, GError **error);

/* One translated line. */
char *basin_sweep_progress_dup_text(const BasinSweepProgress *progress);
