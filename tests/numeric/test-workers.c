#include <float.h>

#include "numeric/basin-workers.h"

enum {
  JOBS = 50
};

typedef struct {
  gint runs[JOBS];
  gint busy[JOBS]; /* [worker] */
} Tally;

static void count_run(guint job, guint worker, gpointer data) {
  Tally *tally = data;
  g_assert_cmpuint(worker, <, basin_workers_count(0));
  g_assert_cmpint(g_atomic_int_add(&tally->busy[worker], 1), ==, 0);
  g_atomic_int_inc(&tally->runs[job]);
  g_atomic_int_add(&tally->busy[worker], -1);
}

static void run_round(guint job, guint worker, gpointer data) {
  Tally tally = {0};
  basin_workers_run(0, JOBS, count_run, &tally);
  for (guint i = 0; i < JOBS; i++)
    g_assert_cmpint(tally.runs[i], ==, 1);
}

static void test_nested_rounds_run_each_job_once(void) {
  basin_workers_run(0, 2000, run_round, NULL);
}

typedef struct {
  gint turn;
  guint next;
} Queue;

/* Even jobs are late, for long enough that the next one falls asleep. */
static void join_queue(guint job, guint worker, gpointer data) {
  Queue *queue = data;
  if (job % 2 == 0)
    g_usleep(1000);
  basin_workers_await_turn(&queue->turn, job);
  g_assert_cmpuint(queue->next++, ==, job);
  basin_workers_pass_turn(&queue->turn);
}

static void test_turns_come_in_order(void) {
  Queue queue = {0};
  basin_workers_run(0, JOBS, join_queue, &queue);
  g_assert_cmpuint(queue.next, ==, JOBS);
}

static float halve_smallest_normal(void) {
  volatile float smallest = FLT_MIN;
  return smallest / 2;
}

static void expect_flushing(guint job, guint worker, gpointer data) {
  g_usleep(200);
  g_assert_true(halve_smallest_normal() == 0);
}

static void test_denormals_are_flushed_in_jobs_only(void) {
  basin_workers_run(0, JOBS, expect_flushing, NULL);
  g_assert_cmpfloat(halve_smallest_normal(), >, 0);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/workers/turns", test_turns_come_in_order);
  g_test_add_func("/workers/each-job-once", test_nested_rounds_run_each_job_once);
  g_test_add_func("/workers/denormals", test_denormals_are_flushed_in_jobs_only);
  return g_test_run();
}
