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
  BASIN_N_RULES,
} BasinRule;

typedef enum {
  BASIN_TEST_ANY,
  BASIN_TEST_SAME,          /* the two items have the same value of a tag */
  BASIN_TEST_DIFFERENT,     /* they do not */
  BASIN_TEST_SAYS,          /* the response is the first item's value of a tag */
  BASIN_TEST_SIMILAR_INPUT, /* their inputs have `count` active units in common, or more */
} BasinTestKind;

typedef struct {
  BasinTestKind kind;
  char *tag;
  guint count;
  guint step; /* 1 after "then", which leads through some third item; otherwise 0 */
} BasinTest;

/* How one item stands to another: "similar-input and same category". */
typedef struct {
  char *name; /* of the class of error; NULL for foils */
  char *text;
  GArray *tests; /* BasinTest; all must hold */
} BasinRelation;

typedef struct {
  char *name;
  BasinRule rule;
  char *pool;           /* NULL: every pool with a target */
  double threshold;     /* NAN: the rule's own */
  GStrv where;          /* "tag=value"; a pattern takes part if it meets them all */
  GStrv units;          /* labels or numbers of the units that compete; NULL for all */
  double gap;           /* the lead that a response needs over the next best */
  GPtrArray *errors;    /* BasinRelation; a wrong response is in the first class that fits */
  GStrv choices;        /* like `where`, for the patterns to choose among */
  BasinRelation *foils; /* NULL: any other item */
  guint foil_count;     /* 0: all that fit */
  GStrv shared_by;      /* tags that sort features, the broadest first */
} BasinTask;

BasinTask *basin_task_new(const char *name);
BasinTask *basin_task_ref(const BasinTask *task);
void basin_task_unref(BasinTask *task);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BasinTask, basin_task_unref)

double basin_task_get_threshold(const BasinTask *task);

/* The keys of a [task] group, ending with NULL. Lists are separated by semicolons. */
extern const char *const basin_task_keys[];
/* `key` is one of those. The message gives the cause; the caller adds the place. */
gboolean basin_task_set(BasinTask *task, const char *key, const char *value, GError **error);
/* What basin_task_set() reads; NULL if the key is at its default. */
char *basin_task_dup_value(const BasinTask *task, const char *key);

/* One entry of `where` or `choices`: TAG=VALUE or TAG!=VALUE, with | between alternatives. */
typedef struct {
  char *tag;
  GStrv values;
  gboolean negated;
} BasinCondition;

gboolean basin_condition_parse(const char *text, BasinCondition *condition, GError **error);
void basin_condition_clear(BasinCondition *condition);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(BasinCondition, basin_condition_clear)
