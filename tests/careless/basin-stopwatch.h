/* Runs the main loop, and notes the most CPU time that this thread spends without a break. */
#pragma once

#include <glib.h>

/* In milliseconds. */
double basin_thread_cpu_time(void);
double basin_process_cpu_time(void);

/* Notes work that began at this thread CPU time and has just ended. */
void basin_stopwatch_note(double began);
void basin_stopwatch_run_loop(guint milliseconds);
/* The longest stall since the last call. */
double basin_stopwatch_take_longest(void);
