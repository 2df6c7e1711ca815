/* The phrases in which a task picks patterns and sorts errors. */
#pragma once

#include <glib.h>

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
  char *name;    /* of the class of error; NULL for foils */
  GArray *tests; /* BasinTest; all must hold */
} BasinRelation;

BasinRelation *basin_relation_parse(const char *text, GError **error);
/* Reads "NAME: RELATION". */
BasinRelation *basin_relation_parse_named(const char *text, GError **error);
void basin_relation_free(BasinRelation *relation);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BasinRelation, basin_relation_free)

/* One entry of `where` or `choices`: TAG=VALUE or TAG!=VALUE, with | between alternatives. */
typedef struct {
  char *tag;
  GStrv values;
  gboolean negated;
} BasinCondition;

gboolean basin_condition_parse(const char *text, BasinCondition *condition, GError **error);
void basin_condition_clear(BasinCondition *condition);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(BasinCondition, basin_condition_clear)
