/* A task says how an answer is read from a settled network. analysis/tasks scores it. */
#pragma once

#include <glib.h>

typedef enum {
  BASIN_RULE_STRONGEST_UNIT,
  BASIN_RULE_NEAREST_PATTERN,
  BASIN_RULE_FORCED_CHOICE,
  BASIN_RULE_FEATURES,
  BASIN_RULE_SETTLING_TIME,
  BASIN_RULE_ALL_UNITS,
} BasinRule;

typedef struct {
  char *name;
  BasinRule rule;
  char *pool;       /* NULL: every pool with a target */
  double threshold; /* NAN: the rule's own */
  GStrv where;      /* "tag=value"; a pattern takes part if it meets them all */
  GStrv units;      /* labels or numbers of the units that compete; NULL for all */
  double gap;       /* the lead that a response needs over the next best */
  GStrv errors;     /* "NAME: RELATION"; a wrong response is in the first that fits */
  GStrv choices;    /* like `where`, for the patterns to choose among */
  char *foils;      /* a relation; NULL: any other item */
  guint foil_count; /* 0: all that fit */
  GStrv shared_by;  /* tags that sort features, the broadest first */
} BasinTask;

BasinTask *basin_task_new(const char *name);
BasinTask *basin_task_copy(const BasinTask *task);
BasinTask *basin_task_ref(const BasinTask *task);
void basin_task_unref(BasinTask *task);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BasinTask, basin_task_unref)

double basin_task_get_threshold(const BasinTask *task);
