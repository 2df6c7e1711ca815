/* Making a task ready. basin-rules.c applies it. */
#include "analysis/tasks/basin-scorer.h"

#include <glib/gi18n.h>

#include "analysis/tasks/basin-selection.h"
#include "network/basin-error.h"

static void add_outcome(BasinScorer *scorer, const char *name) {
  g_ptr_array_add(scorer->outcomes, g_strdup(name));
}

static gboolean prepare_classes(BasinScorer *scorer, GError **error) {
  const BasinTask *task = scorer->task;
  gboolean may_omit =
      (task->rule == BASIN_RULE_STRONGEST_UNIT || task->rule == BASIN_RULE_NEAREST_PATTERN) &&
      (basin_task_get_threshold(task) > 0 || task->gap > 0);
  gboolean exhaustive = FALSE;
  add_outcome(scorer, "correct");
  for (guint i = 0; task->errors && task->errors[i] && !exhaustive; i++) {
    BasinRelation *relation = basin_relation_parse_named(task->errors[i], error);
    BasinJudge *judge = relation ? basin_judge_new(relation, scorer->patterns, error) : NULL;
    if (!judge)
      return FALSE;
    g_ptr_array_add(scorer->judges, judge);
    add_outcome(scorer, relation->name);
    exhaustive = may_omit && relation->tests->len == 1 &&
                 g_array_index(relation->tests, BasinTest, 0).kind == BASIN_TEST_ANY;
  }
  if (!exhaustive)
    add_outcome(scorer, "error");
  if (may_omit)
    add_outcome(scorer, "omission");
  scorer->n_classes = scorer->outcomes->len;
  return TRUE;
}

static gboolean prepare_choices(BasinScorer *scorer, GError **error) {
  const BasinPatternSet *patterns = scorer->patterns;
  const BasinTask *task = scorer->task;
  scorer->choices = basin_pattern_set_select(patterns, (const char *const *)task->choices, error);
  if (!scorer->choices)
    return FALSE;
  BasinRelation *foils = basin_relation_parse(task->foils ? task->foils : "any", error);
  g_autoptr(BasinJudge) judge = foils ? basin_judge_new(foils, patterns, error) : NULL;
  if (!judge)
    return FALSE;
  for (guint cue = 0; cue < scorer->cues->len; cue++) {
    guint pattern = basin_scorer_get_pattern(scorer, cue);
    const char *item = basin_pattern_set_get_item(patterns, pattern);
    GArray *options = g_array_new(FALSE, FALSE, sizeof(guint));
    g_ptr_array_add(scorer->options, options);
    gboolean has_right = FALSE;
    for (guint choice = 0; choice < scorer->choices->len; choice++) {
      guint other = g_array_index(scorer->choices, guint, choice);
      const char *other_item = basin_pattern_set_get_item(patterns, other);
      if (!g_str_equal(item, other_item)) {
        if (basin_judge_holds(judge, pattern, other_item, &other, 1))
          g_array_append_val(options, choice);
      } else if (!has_right && other != pattern) {
        g_array_prepend_val(options, choice);
        has_right = TRUE;
      }
    }
    if (!has_right || options->len < 2)
      return basin_input_fail(
          error,
          _("In the task “%s”, the choices for “%s” must hold another pattern of the same "
            "item and at least one foil."),
          task->name, basin_pattern_set_get(patterns, pattern)->name);
  }
  return TRUE;
}

/* Marks the features that most cues with the same value of `tag` have. */
static void mark_shared_features(BasinScorer *scorer, const BasinTag *tag, guint breadth) {
  const gsize width = scorer->vocabulary->width;
  g_autofree float *target = g_new(float, width);
  g_autofree guint *group_of = g_new(guint, scorer->cues->len);
  g_autoptr(GPtrArray) groups = basin_tag_group(tag, scorer->cues, group_of);
  /* [group][unit]: the cues that have the feature, less those that lack it. */
  g_autofree int *leads = g_new0(int, groups->len *width);
  for (guint cue = 0; cue < scorer->cues->len; cue++) {
    basin_vocabulary_gather_target(
        scorer->vocabulary, scorer->model,
        basin_pattern_set_get(scorer->patterns, basin_scorer_get_pattern(scorer, cue)), target);
    for (guint unit = 0; unit < width; unit++)
      leads[group_of[cue] * width + unit] += target[unit] > 0.5f ? 1 : -1;
  }
  for (guint cue = 0; cue < scorer->cues->len; cue++)
    for (guint unit = 0; unit < width; unit++)
      if (leads[group_of[cue] * width + unit] > 0)
        scorer->feature_breadths[cue * width + unit] = breadth;
}

static gboolean prepare_features(BasinScorer *scorer, GError **error) {
  GStrv tags = scorer->task->shared_by;
  guint n_tags = tags ? g_strv_length(tags) : 0;
  gsize size = (gsize)scorer->cues->len * scorer->vocabulary->width;
  scorer->feature_breadths = g_new(guint, size);
  for (gsize i = 0; i < size; i++)
    scorer->feature_breadths[i] = n_tags;
  for (guint breadth = n_tags; breadth-- > 0;) {
    const BasinTag *tag = basin_pattern_set_require_tag(scorer->patterns, tags[breadth], error);
    if (!tag)
      return FALSE;
    mark_shared_features(scorer, tag, breadth);
  }
  add_outcome(scorer, "omitted");
  add_outcome(scorer, "intruded");
  for (guint breadth = 0; n_tags && breadth <= n_tags; breadth++) {
    const char *name = breadth < n_tags ? tags[breadth] : "distinctive";
    g_ptr_array_add(scorer->outcomes, g_strconcat("omitted-", name, NULL));
    g_ptr_array_add(scorer->outcomes, g_strconcat("intruded-", name, NULL));
  }
  return TRUE;
}

static gboolean prepare(BasinScorer *scorer, GError **error) {
  const BasinTask *task = scorer->task;
  scorer->vocabulary = basin_vocabulary_new(scorer->model, scorer->patterns, task, error);
  if (!scorer->vocabulary)
    return FALSE;
  scorer->cues =
      basin_pattern_set_select(scorer->patterns, (const char *const *)task->where, error);
  if (!scorer->cues || !prepare_classes(scorer, error))
    return FALSE;
  if (task->where && scorer->cues->len == 0) {
    g_autofree char *where = g_strjoinv(";", task->where);
    basin_input_fail(error, _("No pattern takes part in the task “%s”, which asks for %s."),
                     task->name, where);
    return FALSE;
  }
  if (task->rule == BASIN_RULE_FORCED_CHOICE)
    return prepare_choices(scorer, error);
  if (task->rule == BASIN_RULE_FEATURES)
    return prepare_features(scorer, error);
  if (task->rule == BASIN_RULE_SETTLING_TIME)
    add_outcome(scorer, "settling-time");
  return TRUE;
}

BasinScorer *basin_scorer_new(const BasinModel *model, const BasinPatternSet *patterns,
                              const BasinTask *task, GError **error) {
  g_autoptr(BasinScorer) scorer = g_new0(BasinScorer, 1);
  scorer->model = basin_model_ref(model);
  scorer->patterns = basin_pattern_set_ref(patterns);
  scorer->task = task ? basin_task_ref(task) : basin_task_new_default();
  scorer->outcomes = g_ptr_array_new_with_free_func(g_free);
  scorer->judges = g_ptr_array_new_with_free_func((GDestroyNotify)basin_judge_free);
  scorer->options = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
  if (!prepare(scorer, error))
    return NULL;
  scorer->n_measures = scorer->outcomes->len - scorer->n_classes;
  return g_steal_pointer(&scorer);
}

void basin_scorer_free(BasinScorer *scorer) {
  g_free(scorer->feature_breadths);
  g_ptr_array_unref(scorer->options);
  g_clear_pointer(&scorer->choices, g_array_unref);
  g_ptr_array_unref(scorer->judges);
  g_clear_pointer(&scorer->vocabulary, basin_vocabulary_free);
  g_ptr_array_unref(scorer->outcomes);
  g_clear_pointer(&scorer->cues, g_array_unref);
  basin_task_unref(scorer->task);
  basin_pattern_set_unref(scorer->patterns);
  basin_model_unref(scorer->model);
  g_free(scorer);
}

guint basin_scorer_get_pattern(const BasinScorer *scorer, guint cue) {
  return g_array_index(scorer->cues, guint, cue);
}

const char *basin_scorer_get_expected(const BasinScorer *scorer, guint cue) {
  guint pattern = basin_scorer_get_pattern(scorer, cue);
  if (scorer->task->rule != BASIN_RULE_STRONGEST_UNIT)
    return basin_pattern_set_get_item(scorer->patterns, pattern);
  return basin_vocabulary_get_name(scorer->vocabulary, scorer->vocabulary->expected[pattern]);
}

const char *basin_scorer_get_response(const BasinScorer *scorer, guint cue,
                                      const BasinScore *score) {
  if (score->response < 0)
    return "";
  if (scorer->choices)
    return basin_pattern_set_get_item(scorer->patterns,
                                      g_array_index(scorer->choices, guint, score->response));
  if (score->response == scorer->vocabulary->expected[basin_scorer_get_pattern(scorer, cue)])
    return basin_scorer_get_expected(scorer, cue);
  return basin_vocabulary_get_name(scorer->vocabulary, score->response);
}

gboolean basin_scorer_needs_intact(const BasinScorer *scorer) {
  return scorer->task->rule == BASIN_RULE_FEATURES;
}

BasinTrace *basin_scorer_settle(const BasinScorer *scorer, const BasinRun *run, GError **error) {
  guint n_cues = scorer->cues->len, n_choices = scorer->choices ? scorer->choices->len : 0;
  g_autofree const BasinPattern **patterns = g_new(const BasinPattern *, n_cues + n_choices);
  for (guint cue = 0; cue < n_cues; cue++)
    patterns[cue] = run->patterns ? run->patterns[cue]
                                  : basin_pattern_set_get(scorer->patterns,
                                                          basin_scorer_get_pattern(scorer, cue));
  for (guint choice = 0; choice < n_choices; choice++)
    patterns[n_cues + choice] =
        basin_pattern_set_get(scorer->patterns, g_array_index(scorer->choices, guint, choice));

  BasinRun whole = *run;
  whole.patterns = patterns;
  whole.n_patterns = n_cues + n_choices;
  whole.recording.fields = BASIN_RECORD(BASIN_FIELD_ACTIVATION);
  whole.recording.pools = scorer->vocabulary->pools;
  whole.recording.every =
      scorer->task->rule == BASIN_RULE_SETTLING_TIME ? BASIN_EVERY_TICK : BASIN_EVERY_PATTERN;
  return basin_run(&whole, error);
}
