/* A task says how an answer is read from a settled network. analysis/tasks scores it. */
#pragma once

#include <glib.h>

typedef enum {
  BASIN_RULE_STRONGEST_UNIT,
} BasinRule;

typedef struct {
  char *name;
  BasinRule rule;
  char *pool;
  double threshold;
  GStrv where; /* "tag=value"; a pattern takes part if it meets them all */
} BasinTask;

BasinTask *basin_task_new(const char *name);
BasinTask *basin_task_ref(const BasinTask *task);
void basin_task_unref(BasinTask *task);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BasinTask, basin_task_unref)
