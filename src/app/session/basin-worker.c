#include "app/session/basin-worker.h"

struct BasinWorker {
  const BasinWorkerClass *class;
  gpointer owner;
  BasinWork *running;
  gpointer waiting; /* a request */
  gboolean once;
};

struct BasinWork {
  const BasinWorkerClass *class;
  BasinWorker *worker; /* NULL once it is freed; main thread only */
  GApplication *application;
  gpointer request;
  GCancellable *cancellable;
  gpointer report; /* atomic */
};

BasinWorker *basin_worker_new(const BasinWorkerClass *class, gpointer owner) {
  BasinWorker *worker = g_new0(BasinWorker, 1);
  worker->class = class;
  worker->owner = owner;
  return worker;
}

void basin_worker_free(BasinWorker *worker) {
  basin_worker_cancel(worker);
  if (worker->running)
    worker->running->worker = NULL;
  g_free(worker);
}

static void deliver(BasinWork *work, gpointer result, const GError *error) {
  if (work->worker && !g_cancellable_is_cancelled(work->cancellable))
    work->class->deliver(work->worker->owner, work->request, result, error);
  else if (result)
    work->class->free_result(result);
}

static gboolean deliver_report(gpointer data) {
  BasinWork *work = data;
  gpointer report = g_atomic_pointer_exchange(&work->report, NULL);
  if (report)
    deliver(work, report, NULL);
  return G_SOURCE_REMOVE;
}

static void run_in_thread(GTask *task, gpointer source, gpointer data, GCancellable *cancellable) {
  BasinWork *work = data;
  GError *error = NULL;
  gpointer result = work->class->run(work->request, work, &error);
  if (error)
    g_task_return_error(task, error);
  else
    g_task_return_pointer(task, result, NULL);
}

static void start_waiting(BasinWorker *worker);

static void finish(GObject *source, GAsyncResult *task, gpointer data) {
  BasinWork *work = data;
  g_autoptr(GError) error = NULL;
  gpointer result = g_task_propagate_pointer(G_TASK(task), &error);

  deliver_report(work);
  BasinWorker *once = work->worker && work->worker->once ? work->worker : NULL;
  if (work->worker) {
    work->worker->running = NULL;
    start_waiting(work->worker);
  }
  deliver(work, result, error);
  if (once) {
    g_object_unref(once->owner);
    basin_worker_free(once);
  }

  work->class->free_request(work->request);
  g_object_unref(work->cancellable);
  if (work->application)
    g_application_release(work->application);
  g_atomic_rc_box_release(work);
}

static void start_waiting(BasinWorker *worker) {
  if (worker->running || !worker->waiting)
    return;
  BasinWork *work = g_atomic_rc_box_new0(BasinWork);
  work->class = worker->class;
  work->worker = worker;
  work->request = g_steal_pointer(&worker->waiting);
  work->cancellable = g_cancellable_new();
  /* The program outlives its last window until its threads have wound down. */
  work->application = g_application_get_default();
  if (work->application)
    g_application_hold(work->application);
  worker->running = work;

  g_autoptr(GTask) task = g_task_new(NULL, NULL, finish, work);
  g_task_set_task_data(task, work, NULL);
  g_task_run_in_thread(task, run_in_thread);
}

void basin_worker_submit(BasinWorker *worker, gpointer request) {
  g_clear_pointer(&worker->waiting, worker->class->free_request);
  worker->waiting = request;
  start_waiting(worker);
}

void basin_worker_run_once(const BasinWorkerClass *class, gpointer owner, gpointer request) {
  BasinWorker *worker = basin_worker_new(class, g_object_ref(owner));
  worker->once = TRUE;
  basin_worker_submit(worker, request);
}

void basin_worker_cancel(BasinWorker *worker) {
  g_clear_pointer(&worker->waiting, worker->class->free_request);
  if (worker->running)
    g_cancellable_cancel(worker->running->cancellable);
}

gboolean basin_worker_is_busy(const BasinWorker *worker) {
  return worker->waiting ||
         (worker->running && !g_cancellable_is_cancelled(worker->running->cancellable));
}

GCancellable *basin_work_get_cancellable(const BasinWork *work) {
  return work->cancellable;
}

void basin_work_report(BasinWork *work, gpointer result) {
  gpointer overtaken = g_atomic_pointer_exchange(&work->report, result);
  if (overtaken)
    work->class->free_result(overtaken);
  else
    g_idle_add_full(G_PRIORITY_DEFAULT, deliver_report, g_atomic_rc_box_acquire(work),
                    g_atomic_rc_box_release);
}
