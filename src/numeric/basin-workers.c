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
/* Waits for a turn are short unless a thread has lost its core, which also costs time unseen. */
#define TURN_WAIT_WEIGHT 5
static _Thread_local gint64 credit = MOST_CREDIT_MICROSECONDS, alone_for, alone_until;
static _Thread_local gint64 waited_for_turns;

typedef struct {
  BasinJob job;
  gpointer data;
  gint n_jobs;
  gint next_job, finished, next_worker;
  gint waited_for_turns; /* microseconds, of all its threads */
} Round;

/* A ticket invites one helper to a round, which may be over by the time that it is taken. */
static GAsyncQueue *tickets;
static gint n_tickets;
static guint n_helpers;
G_LOCK_DEFINE_STATIC(n_helpers);

/* For all who sleep until a counter reaches some value. */
static GMutex sleep_mutex;
static GCond counted;
static gint n_sleepers;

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

static gboolean spin_until(const gint *counter, gint least) {
  if (g_atomic_int_get(counter) >= least)
    return TRUE;
  const gint64 deadline = g_get_monotonic_time() + SPIN_MICROSECONDS;
  while (g_atomic_int_get(counter) < least)
    if (g_get_monotonic_time() > deadline)
      return FALSE;
  return TRUE;
}

/* Gives the microseconds that it waited. */
static gint64 wait_until(const gint *counter, gint least) {
  if (g_atomic_int_get(counter) >= least)
    return 0;
  const gint64 started = g_get_monotonic_time();
  if (!spin_until(counter, least)) {
    g_mutex_lock(&sleep_mutex);
    g_atomic_int_inc(&n_sleepers);
    while (g_atomic_int_get(counter) < least)
      g_cond_wait(&counted, &sleep_mutex);
    g_atomic_int_add(&n_sleepers, -1);
    g_mutex_unlock(&sleep_mutex);
  }
  return g_get_monotonic_time() - started;
}

static void wake_sleepers(void) {
  if (g_atomic_int_get(&n_sleepers) > 0) {
    g_mutex_lock(&sleep_mutex);
    g_cond_broadcast(&counted);
    g_mutex_unlock(&sleep_mutex);
  }
}

void basin_workers_await_turn(const gint *turn, guint job) {
  waited_for_turns += wait_until(turn, (gint)job);
}

/* NOLINTNEXTLINE(readability-non-const-parameter): the linter misses atomic writes. */
void basin_workers_pass_turn(gint *turn) {
  g_atomic_int_inc(turn);
  wake_sleepers();
}

/* Gives the number of jobs done. */
static guint work(Round *round, guint worker) {
  const gint64 waited_before = waited_for_turns;
  guint done = 0;
  for (gint job; (job = g_atomic_int_add(&round->next_job, 1)) < round->n_jobs; done++)
    round->job(job, worker, round->data);
  g_atomic_int_add(&round->waited_for_turns, (gint)(waited_for_turns - waited_before));
  if (g_atomic_int_add(&round->finished, (gint)done) + (gint)done == round->n_jobs && worker > 0)
    wake_sleepers();
  return done;
}

static gpointer help(gpointer unused) {
  set_float_mode(get_float_mode() | FLUSH_DENORMALS);
  for (;;) {
    spin_until(&n_tickets, 1);
    Round *round = g_async_queue_pop(tickets);
    g_atomic_int_add(&n_tickets, -1);
    work(round, g_atomic_int_add(&round->next_worker, 1));
    g_atomic_rc_box_release(round);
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

static void settle_account(gboolean both_worked, gint64 started, gint64 worked, gint64 waited) {
  const gint64 gain = both_worked ? worked - waited : -(worked + waited);
  credit = MIN(credit + gain, MOST_CREDIT_MICROSECONDS);
  if (credit < 0) {
    /* A passing hiccup costs little; trouble that comes straight back doubles the time. */
    const gint64 now = g_get_monotonic_time(), shared_for = started - alone_until;
    alone_for = shared_for < 5 * MOST_CREDIT_MICROSECONDS ? 2 * alone_for : 0;
    alone_for = CLAMP(alone_for, LEAST_ALONE_MICROSECONDS, MOST_ALONE_MICROSECONDS);
    alone_until = now + alone_for;
    credit = MOST_CREDIT_MICROSECONDS / 4;
  }
}

static void run_shared(guint threads, guint first, guint n_jobs, BasinJob job, gpointer data) {
  Round *round = g_atomic_rc_box_new(Round);
  *round = (Round){job, data, (gint)n_jobs, (gint)first, (gint)first, .next_worker = 1};

  const gint64 started = g_get_monotonic_time();
  invite(round, MIN(threads, n_jobs - first) - 1);
  const guint done = work(round, 0);
  gint64 waited = wait_until(&round->finished, (gint)n_jobs);
  const gint64 worked = g_get_monotonic_time() - started - waited;
  waited += TURN_WAIT_WEIGHT * (gint64)g_atomic_int_get(&round->waited_for_turns);
  g_atomic_rc_box_release(round);
  settle_account(done > 0 && done < n_jobs - first, started, worked, waited);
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

static gboolean is_held_up(void) {
  return g_get_monotonic_time() < alone_until;
}

void basin_workers_run(guint threads, guint n_jobs, BasinJob job, gpointer data) {
  const guint mode = get_float_mode();
  set_float_mode(mode | FLUSH_DENORMALS);
  threads = basin_workers_count(threads);
  guint first = 0;
  while (first < n_jobs && (threads == 1 || first + 1 == n_jobs || is_held_up()))
    job(first++, 0, data);
  if (first < n_jobs)
    run_shared(threads, first, n_jobs, job, data);
  set_float_mode(mode);
}
