#define _GNU_SOURCE
#include "numeric/basin-workers.h"

#ifdef __linux__
#include <sched.h>
#endif
#ifdef __SSE2__
#include <immintrin.h>
#endif

/* Waking a sleeping thread takes about this long, so a shorter wait is spent awake. */
#define SPIN_MICROSECONDS 100

/* On a busy machine helpers come late or are interrupted, and sharing costs more than it gains. So
 * each caller keeps an account, and works alone for a while when that is overdrawn. */
#define MOST_CREDIT_MICROSECONDS 4000
#define LEAST_ALONE_MICROSECONDS 2000
#define MOST_ALONE_MICROSECONDS 128000
static _Thread_local gint64 credit = MOST_CREDIT_MICROSECONDS, alone_for, alone_until;

typedef struct {
  BasinJob job;
  gpointer data;
  gint n_jobs;
  gint next_job, unfinished, next_worker;
  GMutex mutex;
  GCond finished;
} Round;

/* A ticket invites one helper to a round, which may be over by the time that it is taken. */
static GAsyncQueue *tickets;
static gint n_tickets;
static guint n_helpers;
G_LOCK_DEFINE_STATIC(n_helpers);

/* Decaying deltas pass through the denormals, where arithmetic is up to a hundred times slower. */
#if defined(__SSE2__)
#define FLUSH_DENORMALS 0x8040U
#define get_float_mode _mm_getcsr
#define set_float_mode _mm_setcsr
#elif defined(__aarch64__)
#define FLUSH_DENORMALS 0x1000000U
static guint get_float_mode(void) {
  guint64 mode;
  __asm__ volatile("mrs %0, fpcr" : "=r"(mode));
  return (guint)mode;
}
static void set_float_mode(guint64 mode) {
  __asm__ volatile("msr fpcr, %0" : : "r"(mode));
}
#else
#define FLUSH_DENORMALS 0U
#define get_float_mode() 0U
#define set_float_mode(mode) (void)(mode)
#endif

/* Whether the counter became zero (or stopped being zero) in time. */
static gboolean spin_until(const gint *counter, gboolean zero) {
  const gint64 deadline = g_get_monotonic_time() + SPIN_MICROSECONDS;
  while ((g_atomic_int_get(counter) == 0) != zero)
    if (g_get_monotonic_time() > deadline)
      return FALSE;
  return TRUE;
}

/* Gives the number of jobs done. */
static guint work(Round *round, guint worker) {
  guint done = 0;
  for (gint job; (job = g_atomic_int_add(&round->next_job, 1)) < round->n_jobs; done++) {
    round->job(job, worker, round->data);
    if (g_atomic_int_dec_and_test(&round->unfinished) && worker > 0) {
      g_mutex_lock(&round->mutex);
      g_cond_signal(&round->finished);
      g_mutex_unlock(&round->mutex);
    }
  }
  return done;
}

static void clear_round(gpointer data) {
  Round *round = data;
  g_mutex_clear(&round->mutex);
  g_cond_clear(&round->finished);
}

static gpointer help(gpointer unused) {
  set_float_mode(get_float_mode() | FLUSH_DENORMALS);
  for (;;) {
    spin_until(&n_tickets, FALSE);
    Round *round = g_async_queue_pop(tickets);
    g_atomic_int_add(&n_tickets, -1);
    work(round, g_atomic_int_add(&round->next_worker, 1));
    g_atomic_rc_box_release_full(round, clear_round);
  }
  return NULL;
}

static void invite(Round *round, guint helpers) {
  G_LOCK(n_helpers);
  if (!tickets)
    tickets = g_async_queue_new();
  for (; n_helpers < helpers; n_helpers++)
    g_thread_unref(g_thread_new("basin-worker", help, NULL));
  G_UNLOCK(n_helpers);

  for (guint i = 0; i < helpers; i++)
    g_async_queue_push(tickets, g_atomic_rc_box_acquire(round));
  g_atomic_int_add(&n_tickets, (gint)helpers);
}

static void settle_account(gboolean both_worked, gint64 worked, gint64 waited) {
  const gint64 gain = both_worked ? worked - waited : -(worked + waited);
  credit = MIN(credit + gain, MOST_CREDIT_MICROSECONDS);
  if (credit < 0) {
    /* A passing hiccup costs little; trouble that comes straight back doubles the time. */
    const gint64 now = g_get_monotonic_time(), shared_for = now - worked - waited - alone_until;
    alone_for = shared_for < 5 * MOST_CREDIT_MICROSECONDS ? 2 * alone_for : 0;
    alone_for = CLAMP(alone_for, LEAST_ALONE_MICROSECONDS, MOST_ALONE_MICROSECONDS);
    alone_until = now + alone_for;
    credit = MOST_CREDIT_MICROSECONDS / 4;
  }
}

static void run_shared(guint threads, guint first, guint n_jobs, BasinJob job, gpointer data) {
  Round *round = g_atomic_rc_box_new(Round);
  *round = (Round){job, data, (gint)n_jobs, (gint)first, (gint)(n_jobs - first), .next_worker = 1};
  g_mutex_init(&round->mutex);
  g_cond_init(&round->finished);

  const gint64 started = g_get_monotonic_time();
  invite(round, MIN(threads, n_jobs - first) - 1);
  const guint done = work(round, 0);
  const gint64 stopped = g_get_monotonic_time();
  if (!spin_until(&round->unfinished, TRUE)) {
    g_mutex_lock(&round->mutex);
    while (g_atomic_int_get(&round->unfinished) > 0)
      g_cond_wait(&round->finished, &round->mutex);
    g_mutex_unlock(&round->mutex);
  }
  g_atomic_rc_box_release_full(round, clear_round);
  settle_account(done > 0 && done < n_jobs - first, stopped - started,
                 g_get_monotonic_time() - stopped);
}

static guint count_cores(void) {
#ifdef __linux__
  /* GLib 2.74 counts the machine's cores, even in a cluster job that was given one. */
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
    return CPU_COUNT(&allowed);
#endif
  return g_get_num_processors();
}

guint basin_workers_count(guint requested) {
  static gsize cores;
  if (g_once_init_enter(&cores))
    g_once_init_leave(&cores, count_cores());
  return requested == 0 ? cores : MIN(requested, cores);
}

gboolean basin_workers_are_held_up(void) {
  return g_get_monotonic_time() < alone_until;
}

void basin_workers_run(guint threads, guint n_jobs, BasinJob job, gpointer data) {
  const guint mode = get_float_mode();
  set_float_mode(mode | FLUSH_DENORMALS);
  threads = basin_workers_count(threads);
  guint first = 0;
  while (first < n_jobs && (threads == 1 || first + 1 == n_jobs || basin_workers_are_held_up()))
    job(first++, 0, data);
  if (first < n_jobs)
    run_shared(threads, first, n_jobs, job, data);
  set_float_mode(mode);
}
