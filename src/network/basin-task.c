#include "network/basin-task.h"

#include <math.h>

BasinTask *basin_task_new(const char *name) {
  BasinTask *task = g_atomic_rc_box_new0(BasinTask);
  task->name = g_strdup(name);
  task->threshold = NAN;
  return task;
}

BasinTask *basin_task_copy(const BasinTask *task) {
  BasinTask *copy = g_atomic_rc_box_dup(sizeof *task, (BasinTask *)task);
  copy->name = g_strdup(task->name);
  copy->pool = g_strdup(task->pool);
  copy->where = g_strdupv(task->where);
  copy->units = g_strdupv(task->units);
  copy->errors = g_strdupv(task->errors);
  copy->choices = g_strdupv(task->choices);
  copy->foils = g_strdup(task->foils);
  copy->shared_by = g_strdupv(task->shared_by);
  return copy;
}

BasinTask *basin_task_ref(const BasinTask *task) {
  return g_atomic_rc_box_acquire((BasinTask *)task);
}

static void clear_task(gpointer data) {
  BasinTask *task = data;
  g_free(task->name);
  g_free(task->pool);
  g_strfreev(task->where);
  g_strfreev(task->units);
  g_strfreev(task->errors);
  g_strfreev(task->choices);
  g_free(task->foils);
  g_strfreev(task->shared_by);
}

void basin_task_unref(BasinTask *task) {
  g_atomic_rc_box_release_full(task, clear_task);
}

double basin_task_get_threshold(const BasinTask *task) {
  if (!isnan(task->threshold))
    return task->threshold;
  if (task->rule == BASIN_RULE_NEAREST_PATTERN)
    return 0.8;
  return task->rule == BASIN_RULE_SETTLING_TIME ? 0.05 : 0.5;
}
