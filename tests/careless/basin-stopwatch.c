#define _POSIX_C_SOURCE 200809L

#include "careless/basin-stopwatch.h"

#include <time.h>

static double longest;

static double read_clock(clockid_t clock) {
  struct timespec now;
  clock_gettime(clock, &now);
  return 1e3 * (double)now.tv_sec + 1e-6 * (double)now.tv_nsec;
}

double basin_thread_cpu_time(void) {
  return read_clock(CLOCK_THREAD_CPUTIME_ID);
}

double basin_process_cpu_time(void) {
  return read_clock(CLOCK_PROCESS_CPUTIME_ID);
}

void basin_stopwatch_note(double began) {
  const double took = basin_thread_cpu_time() - began;
  longest = MAX(longest, took);
}

static gboolean on_time_up(gpointer over) {
  *(gboolean *)over = TRUE;
  return G_SOURCE_REMOVE;
}

void basin_stopwatch_run_loop(guint milliseconds) {
  gboolean over = FALSE;
  /* As urgent as drawing, which would otherwise starve it or be starved by it. */
  g_timeout_add_full(G_PRIORITY_HIGH_IDLE + 20, milliseconds, on_time_up, &over, NULL);
  while (!over) {
    const double began = basin_thread_cpu_time();
    g_main_context_iteration(NULL, TRUE);
    basin_stopwatch_note(began);
  }
}

double basin_stopwatch_take_longest(void) {
  const double taken = longest;
  longest = 0;
  return taken;
}
