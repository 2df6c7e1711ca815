/* Runs a whole command and measures it. */
#pragma once

#include <glib.h>

typedef struct {
  double seconds;
  double peak_megabytes;
  double cpu_seconds; /* of the last try */
} BasinCost;

/* Runs `argv` on `cores` cores (0: all) with its output sent to the file `output`, and gives the
 * best of `tries` runs. A command that fails ends the benchmark. */
BasinCost basin_time_command(const char *const *argv, guint cores, guint tries, const char *output);

/* The number that follows `name` in a file. */
double basin_find_figure(const char *path, const char *name);

/* Removes a scratch folder and all that is in it. */
void basin_remove_folder(const char *path);
