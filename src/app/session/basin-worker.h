/* Runs requests off the main thread, one at a time; of those that wait, only the latest is run. */
#pragma once

#include <gio/gio.h>

typedef struct BasinWorker BasinWorker;
typedef struct BasinWork BasinWork;

typedef struct {
  /* On another thread: it may touch only the request. Gives NULL with an error. */
  gpointer (*run)(gpointer request, BasinWork *work, GError **error);
  /* On the main thread, never after a cancel. Takes the result, if there is one. */
  void (*deliver)(gpointer owner, gconstpointer request, gpointer result, const GError *error);
  GDestroyNotify free_request;
  GDestroyNotify free_result;
} BasinWorkerClass;

BasinWorker *basin_worker_new(const BasinWorkerClass *class, gpointer owner);
/* Cancels, and does not wait. Call it when the owner is disposed. */
void basin_worker_free(BasinWorker *worker);

/* Takes the request. One that is already running is still delivered, so that a drag shows steady
 * progress; for slow work, cancel first. */
void basin_worker_submit(BasinWorker *worker, gpointer request);
/* Nothing that was submitted so far will be delivered. */
void basin_worker_cancel(BasinWorker *worker);
/* Whether a delivery is still to come. */
gboolean basin_worker_is_busy(const BasinWorker *worker);

/* For work that nothing may overtake, such as a save: it runs at once, and is always delivered.
 * The owner, a GObject, is kept alive till then, though it may have been closed. */
void basin_worker_run_once(const BasinWorkerClass *class, gpointer owner, gpointer request);

GCancellable *basin_work_get_cancellable(const BasinWork *work);
/* From `run`: delivers a partial result, unless a later one overtakes it. Takes the result. */
void basin_work_report(BasinWork *work, gpointer result);
