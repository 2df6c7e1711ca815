/* Spreads independent jobs over the cores. */
#pragma once

#include <glib.h>

/* `worker` is below the thread count and names scratch space: no two jobs that run at the same
 * time share it. Results must not depend on it. */
typedef void (*BasinJob)(guint job, guint worker, gpointer data);

/* `requested`, or the number of cores that this process may use if that is fewer or `requested` is
 * 0. */
guint basin_workers_count(guint requested);

/* Whether the machine has just been too busy for sharing to pay, so that this thread's next jobs
 * will run on it alone. */
gboolean basin_workers_are_held_up(void);

/* Runs jobs 0 to n_jobs - 1, started in order, on basin_workers_count(threads) threads at most,
 * and returns when all are done. The caller works too, and never waits for a thread that has not
 * started. Denormals are flushed inside jobs. Any thread may call this, and so may a job. */
void basin_workers_run(guint threads, guint n_jobs, BasinJob job, gpointer data);
