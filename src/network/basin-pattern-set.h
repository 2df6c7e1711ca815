/* Patterns in order, with their tags. */
#pragma once

#include "network/basin-pattern.h"

typedef struct {
  char *name;
  GPtrArray *values; /* a string per pattern; "" where it has none */
} BasinTag;

typedef struct {
  GPtrArray *patterns; /* BasinPattern */
  GPtrArray *tags;     /* BasinTag */
} BasinPatternSet;

BasinPatternSet *basin_pattern_set_new(void);
/* Shares the patterns themselves. */
BasinPatternSet *basin_pattern_set_copy(const BasinPatternSet *set);
BasinPatternSet *basin_pattern_set_ref(const BasinPatternSet *set);
void basin_pattern_set_unref(BasinPatternSet *set);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BasinPatternSet, basin_pattern_set_unref)

/* These two take the caller's reference. */
void basin_pattern_set_add(BasinPatternSet *set, BasinPattern *pattern);
void basin_pattern_set_replace(BasinPatternSet *set, guint index, BasinPattern *pattern);
guint basin_pattern_set_count(const BasinPatternSet *set);
const BasinPattern *basin_pattern_set_get(const BasinPatternSet *set, guint index);
const BasinPattern *const *basin_pattern_set_get_all(const BasinPatternSet *set);
/* The first of that name, in another letter case if need be; or -1. */
int basin_pattern_set_find(const BasinPatternSet *set, const char *name);

/* Tag names match in any letter case. NULL if there is no such tag. */
const BasinTag *basin_pattern_set_find_tag(const BasinPatternSet *set, const char *name);
/* "" if the pattern has no such tag. */
const char *basin_pattern_set_get_tag(const BasinPatternSet *set, guint index, const char *name);
void basin_pattern_set_put_tag(BasinPatternSet *set, guint index, const char *name,
                               const char *value);
/* What a pattern is a cue for: its `item` tag, or else its name. */
const char *basin_pattern_set_get_item(const BasinPatternSet *set, guint index);
