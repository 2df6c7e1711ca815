/* Picking patterns by their tags, and by how they stand to each other. */
#pragma once

#include "analysis/tasks/basin-relation.h"
#include "network/basin-pattern-set.h"

/* The error lists the tags that there are. */
const BasinTag *basin_pattern_set_require_tag(const BasinPatternSet *patterns, const char *name,
                                              GError **error);

/* The indices (guint) of the patterns that meet every condition; all of them for NULL. */
GArray *basin_pattern_set_select(const BasinPatternSet *patterns, const char *const *conditions,
                                 GError **error);

/* The values that a tag has among some patterns (guint; NULL for all), in order of first appearance
 * and whatever their letter case. Borrows the strings. Unless it is NULL, `group_of` gets each of
 * those patterns' place among them. */
GPtrArray *basin_tag_group(const BasinTag *tag, const GArray *indices, guint *group_of);

/* A relation with its tags looked up. It takes the relation and borrows the patterns. */
typedef struct BasinJudge BasinJudge;

BasinJudge *basin_judge_new(BasinRelation *relation, const BasinPatternSet *patterns,
                            GError **error);
void basin_judge_free(BasinJudge *judge);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BasinJudge, basin_judge_free)

/* Whether the relation holds from a cue to a response, which is right for the patterns `others`. */
gboolean basin_judge_holds(const BasinJudge *judge, guint cue, const char *response,
                           const guint *others, guint n_others);
