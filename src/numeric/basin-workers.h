/* Spreads independent jobs over the cores. */
#pragma once

#include <glib.h>

/* `worker` is below the thread count and names scratch space: no two jobs that run at the same
 * time share it. Results must not depend on it. */
typedef void (*BasinJob)(guint job, guint worker, gpointer data);

/* `requested`, or the number of cores that this process may use if that is fewer or `requested` is
 * 0. */
guint basin_workers_count(guint requested);

/* Runs jobs 0 to n_jobs - 1, started in order, on basin_workers_count(threads) threads at most,
 * and returns when all are done. The caller works too, and never waits for a thread that has not
 * started. Denormals are flushed inside jobs. Any thread may call this, and so may a job. */
void basin_workers_run(guint threads, guint n_jobs, BasinJob job, gpointer data);

/* For a step that jobs must take in their order. `turn` starts at 0; a job awaits its turn, takes
 * the step and passes the turn on, and no job may leave that out. */
void basin_workers_await_turn(const gint *turn, guint job);
void basin_workers_pass_turn(gint *turn);
