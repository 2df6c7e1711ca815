#include "analysis/tasks/basin-selection.h"

#include <glib/gi18n.h>

#include "network/basin-error.h"

const BasinTag *basin_pattern_set_require_tag(const BasinPatternSet *patterns, const char *name,
                                              GError **error) {
  const BasinTag *tag = basin_pattern_set_find_tag(patterns, name);
  if (tag)
    return tag;
  g_autoptr(GString) known = g_string_new(NULL);
  for (guint i = 0; i < patterns->tags->len; i++)
    g_string_append_printf(known, "%s%s", i ? ", " : "",
                           ((const BasinTag *)patterns->tags->pdata[i])->name);
  if (known->len)
    basin_input_fail(error, _("The patterns have no tag “%s”. Their tags are %s."), name,
                     known->str);
  else
    basin_input_fail(error, _("The tag “%s” is needed, but the patterns have no tags."), name);
  return NULL;
}

static gboolean meets(const BasinCondition *condition, const char *value) {
  for (char **wanted = condition->values; *wanted; wanted++)
    if (g_ascii_strcasecmp(*wanted, value) == 0)
      return !condition->negated;
  return condition->negated;
}

GArray *basin_pattern_set_select(const BasinPatternSet *patterns, const char *const *conditions,
                                 GError **error) {
  g_autoptr(GArray) chosen = g_array_new(FALSE, FALSE, sizeof(guint));
  for (guint i = 0; i < basin_pattern_set_count(patterns); i++)
    g_array_append_val(chosen, i);
  for (; conditions && *conditions; conditions++) {
    g_auto(BasinCondition) condition = {0};
    if (!basin_condition_parse(*conditions, &condition, error))
      return NULL;
    const BasinTag *tag = basin_pattern_set_require_tag(patterns, condition.tag, error);
    if (!tag)
      return NULL;
    guint *indices = (guint *)chosen->data, kept = 0;
    for (guint i = 0; i < chosen->len; i++)
      if (meets(&condition, tag->values->pdata[indices[i]]))
        indices[kept++] = indices[i];
    g_array_set_size(chosen, kept);
  }
  return g_steal_pointer(&chosen);
}

GPtrArray *basin_tag_group(const BasinTag *tag, const GArray *indices, guint *group_of) {
  GPtrArray *values = g_ptr_array_new();
  g_autoptr(GHashTable) places = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  for (guint i = 0; i < (indices ? indices->len : tag->values->len); i++) {
    char *value = tag->values->pdata[indices ? g_array_index(indices, guint, i) : i];
    /* As conditions compare them, so that a group is what its condition selects. */
    g_autofree char *folded = g_ascii_strdown(value, -1);
    gpointer place;
    if (!g_hash_table_lookup_extended(places, folded, NULL, &place)) {
      place = GUINT_TO_POINTER(values->len);
      g_hash_table_insert(places, g_steal_pointer(&folded), place);
      g_ptr_array_add(values, value);
    }
    if (group_of)
      group_of[i] = GPOINTER_TO_UINT(place);
  }
  return values;
}

struct BasinJudge {
  BasinRelation *relation;
  const BasinPatternSet *patterns;
  const BasinTag **tags; /* [test] */
  gboolean chained;
};

BasinJudge *basin_judge_new(BasinRelation *relation, const BasinPatternSet *patterns,
                            GError **error) {
  g_autoptr(BasinJudge) judge = g_new0(BasinJudge, 1);
  judge->relation = relation;
  judge->patterns = patterns;
  judge->tags = g_new0(const BasinTag *, relation->tests->len);
  for (guint i = 0; i < relation->tests->len; i++) {
    const BasinTest *test = &g_array_index(relation->tests, BasinTest, i);
    judge->chained |= test->step > 0;
    if (test->tag && !(judge->tags[i] = basin_pattern_set_require_tag(patterns, test->tag, error)))
      return NULL;
  }
  return g_steal_pointer(&judge);
}

void basin_judge_free(BasinJudge *judge) {
  basin_relation_free(judge->relation);
  g_free(judge->tags);
  g_free(judge);
}

static guint count_shared_input(const BasinPattern *a, const BasinPattern *b) {
  guint shared = 0;
  for (guint e = 0; e < a->n_events; e++) {
    const BasinEvent *input = &a->events[e];
    if (input->kind == BASIN_EVENT_TARGET ||
        input != basin_pattern_find_event(a, input->kind, input->pool))
      continue;
    const BasinEvent *other = basin_pattern_find_event(b, input->kind, input->pool);
    for (guint unit = 0; other && unit < input->units; unit++)
      shared += input->values[unit] > 0.5f && other->values[unit] > 0.5f;
  }
  return shared;
}

static gboolean step_holds(const BasinJudge *judge, guint step, guint from, guint to,
                           const char *response) {
  for (guint i = 0; i < judge->relation->tests->len; i++) {
    const BasinTest *test = &g_array_index(judge->relation->tests, BasinTest, i);
    if (test->step != step || test->kind == BASIN_TEST_ANY)
      continue;
    if (test->kind == BASIN_TEST_SIMILAR_INPUT) {
      if (count_shared_input(basin_pattern_set_get(judge->patterns, from),
                             basin_pattern_set_get(judge->patterns, to)) < test->count)
        return FALSE;
      continue;
    }
    const char *own = judge->tags[i]->values->pdata[from];
    const char *other =
        test->kind == BASIN_TEST_SAYS ? response : judge->tags[i]->values->pdata[to];
    gboolean same = *own && g_ascii_strcasecmp(own, other) == 0;
    if (same == (test->kind == BASIN_TEST_DIFFERENT))
      return FALSE;
  }
  return TRUE;
}

static gboolean chain_holds(const BasinJudge *judge, guint from, guint to, const char *response) {
  const BasinPatternSet *patterns = judge->patterns;
  for (guint via = 0; via < basin_pattern_set_count(patterns); via++) {
    if (!step_holds(judge, 0, from, via, response) || !step_holds(judge, 1, via, to, response))
      continue;
    const char *item = basin_pattern_set_get_item(patterns, via);
    if (!g_str_equal(item, basin_pattern_set_get_item(patterns, from)) &&
        !g_str_equal(item, basin_pattern_set_get_item(patterns, to)))
      return TRUE;
  }
  return FALSE;
}

gboolean basin_judge_holds(const BasinJudge *judge, guint cue, const char *response,
                           const guint *others, guint n_others) {
  for (guint i = 0; i < n_others; i++)
    if (judge->chained ? chain_holds(judge, cue, others[i], response)
                       : step_holds(judge, 0, cue, others[i], response))
      return TRUE;
  if (n_others > 0)
    return FALSE;

  /* A response that is right for nothing can only be judged by itself. */
  for (guint i = 0; i < judge->relation->tests->len; i++) {
    BasinTestKind kind = g_array_index(judge->relation->tests, BasinTest, i).kind;
    if (kind != BASIN_TEST_ANY && kind != BASIN_TEST_SAYS)
      return FALSE;
  }
  return step_holds(judge, 0, cue, cue, response);
}
