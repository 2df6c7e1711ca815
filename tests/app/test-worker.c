#include "app/session/basin-worker.h"

/* Each job says that it has begun, reports minus its number, and ends when it is let through. */
typedef struct {
  BasinWorker *worker;
  GAsyncQueue *begun, *gate;
  GString *delivered;
  int live; /* requests not yet freed */
} Fixture;

typedef struct {
  Fixture *fixture;
  int number;
} Request;

static gpointer run(gpointer data, BasinWork *work, GError **error) {
  const Request *request = data;
  basin_work_report(work, g_strdup_printf("%d", -request->number));
  g_async_queue_push(request->fixture->begun, data);
  g_async_queue_pop(request->fixture->gate);
  return g_strdup_printf("%d", request->number);
}

static void deliver(gpointer owner, gconstpointer request, gpointer result, const GError *error) {
  Fixture *fixture = owner;
  g_autofree char *text = result;
  g_string_append_printf(fixture->delivered, "%s ", text);
}

static void free_request(gpointer data) {
  Request *request = data;
  request->fixture->live--;
  g_free(request);
}

static void set_up(Fixture *fixture, gconstpointer data) {
  static const BasinWorkerClass class = {run, deliver, free_request, g_free};
  *fixture = (Fixture){basin_worker_new(&class, fixture), g_async_queue_new(), g_async_queue_new(),
                       g_string_new(NULL)};
}

static void tear_down(Fixture *fixture, gconstpointer data) {
  g_clear_pointer(&fixture->worker, basin_worker_free);
  g_async_queue_unref(fixture->begun);
  g_async_queue_unref(fixture->gate);
  g_string_free(fixture->delivered, TRUE);
}

static void submit(Fixture *fixture, int number) {
  fixture->live++;
  basin_worker_submit(fixture->worker, g_memdup2(&(Request){fixture, number}, sizeof(Request)));
}

static void let_all_through(Fixture *fixture) {
  for (int i = 0; i < fixture->live; i++)
    g_async_queue_push(fixture->gate, fixture);
  while (fixture->live > 0 || g_main_context_pending(NULL))
    g_main_context_iteration(NULL, TRUE);
}

static void test_latest_wins(Fixture *fixture, gconstpointer data) {
  for (int number = 1; number <= 4; number++)
    submit(fixture, number);
  g_assert_true(basin_worker_is_busy(fixture->worker));
  let_all_through(fixture);
  g_assert_cmpstr(fixture->delivered->str, ==, "-1 1 -4 4 ");
  g_assert_false(basin_worker_is_busy(fixture->worker));
}

static void test_cancel(Fixture *fixture, gconstpointer data) {
  submit(fixture, 1);
  submit(fixture, 2);
  g_async_queue_pop(fixture->begun);
  basin_worker_cancel(fixture->worker);
  g_assert_false(basin_worker_is_busy(fixture->worker));
  submit(fixture, 3);
  let_all_through(fixture);
  g_assert_cmpstr(fixture->delivered->str, ==, "-3 3 ");
}

static void test_freed_mid_job(Fixture *fixture, gconstpointer data) {
  submit(fixture, 1);
  g_async_queue_pop(fixture->begun);
  g_clear_pointer(&fixture->worker, basin_worker_free);
  let_all_through(fixture);
  g_assert_cmpstr(fixture->delivered->str, ==, "");
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add("/worker/latest-wins", Fixture, NULL, set_up, test_latest_wins, tear_down);
  g_test_add("/worker/cancel", Fixture, NULL, set_up, test_cancel, tear_down);
  g_test_add("/worker/freed-mid-job", Fixture, NULL, set_up, test_freed_mid_job, tear_down);
  return g_test_run();
}
