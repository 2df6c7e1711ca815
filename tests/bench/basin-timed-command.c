#define _GNU_SOURCE
#include "bench/basin-timed-command.h"

#include <fcntl.h>
#include <glib/gstdio.h>
#include <math.h>
#include <sched.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>

static void keep_first_cores(gpointer data) {
  guint wanted = GPOINTER_TO_UINT(data);
  cpu_set_t cores;
  if (wanted == 0 || sched_getaffinity(0, sizeof cores, &cores) != 0)
    return;
  for (int core = 0; core < CPU_SETSIZE; core++) {
    if (wanted == 0)
      CPU_CLR(core, &cores);
    else if (CPU_ISSET(core, &cores))
      wanted--;
  }
  sched_setaffinity(0, sizeof cores, &cores);
}

BasinCost basin_time_command(const char *const *argv, guint cores, guint tries,
                             const char *output) {
  BasinCost best = {INFINITY};
  for (guint try = 0; try < tries; try++) {
    g_autoptr(GError) error = NULL;
    const int file = g_open(output, O_WRONLY | O_CREAT | O_TRUNC, 0600);
    const gint64 started = g_get_monotonic_time();
    GPid child = 0;
    if (!g_spawn_async_with_fds(NULL, (char **)argv, NULL,
                                G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD, keep_first_cores,
                                GUINT_TO_POINTER(cores), &child, -1, file, -1, &error))
      g_error("%s", error->message);
    int status = 0;
    struct rusage usage;
    wait4(child, &status, 0, &usage);
    best.seconds = MIN(best.seconds, (double)(g_get_monotonic_time() - started) / 1e6);
    best.peak_megabytes = (double)usage.ru_maxrss / 1024;
    best.cpu_seconds = (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
                       (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6;
    g_close(file, NULL);
    if (status != 0)
      g_error("%s %s failed", argv[0], argv[1]);
  }
  return best;
}

double basin_find_figure(const char *path, const char *name) {
  g_autofree char *text = NULL;
  const char *found = g_file_get_contents(path, &text, NULL, NULL) ? g_strrstr(text, name) : NULL;
  return found ? g_ascii_strtod(found + strlen(name), NULL) : NAN;
}

void basin_remove_folder(const char *path) {
  g_spawn_sync(NULL, (char **)(const char *[]){"rm", "-rf", "--", path, NULL}, NULL,
               G_SPAWN_SEARCH_PATH, NULL, NULL, NULL, NULL, NULL, NULL);
}
