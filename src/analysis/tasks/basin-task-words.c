#include "analysis/tasks/basin-task-words.h"

#include <glib/gi18n.h>

#include "analysis/basin-prose.h"
#include "analysis/tasks/basin-relation.h"

/* In signs rather than words, since tags and their values fit no one grammar. */
static char *dup_conditions(GStrv conditions) {
  GString *text = g_string_new(NULL);
  for (; *conditions; conditions++) {
    g_auto(BasinCondition) condition = {0};
    if (!basin_condition_parse(*conditions, &condition, NULL))
      continue;
    g_autofree char *values = g_strjoinv(" | ", condition.values);
    g_string_append_printf(text, "%s%s\u00a0%s\u00a0%s", text->len ? "; " : "", condition.tag,
                           condition.negated ? "≠" : "=", values);
  }
  return g_string_free(text, FALSE);
}

static void add_test(GString *text, const BasinTest *test, const char *pair) {
  if (test->kind == BASIN_TEST_ANY)
    basin_prose_add(text, "%s", _("Anything else."));
  else if (test->kind == BASIN_TEST_SAME)
    /* Translators: two items, such as “The answer and the right item”, and a tag. */
    basin_prose_add(text, _("%s have the same “%s”."), pair, test->tag);
  else if (test->kind == BASIN_TEST_DIFFERENT)
    basin_prose_add(text, _("%s differ in “%s”."), pair, test->tag);
  else if (test->kind == BASIN_TEST_SAYS)
    basin_prose_add(text, _("It names the item’s “%s”."), test->tag);
  else
    basin_prose_add(text,
                    ngettext("%s share at least %u active input unit.",
                             "%s share at least %u active input units.", test->count),
                    pair, test->count);
}

/* `direct` names the two items; `by_way` names the last two of a chain through a third. */
static void add_relation(GString *text, const BasinRelation *relation, const char *direct,
                         const char *by_way) {
  const BasinTest *tests = (const BasinTest *)relation->tests->data;
  const gboolean chained = tests[relation->tests->len - 1].step > 0;
  const char *pairs[] = {chained ? _("Some third item and the right one") : direct, by_way};
  for (guint i = 0; i < relation->tests->len; i++) {
    const gboolean named = i > 0 && tests[i].step == tests[i - 1].step;
    /* Translators: the two items of the sentence before. */
    add_test(text, &tests[i], named ? _("The two") : pairs[tests[i].step]);
  }
}

static void add_choice(GString *text, const BasinTask *task) {
  g_string_append_printf(
      text, _("The network picks the choice whose settled state in “%s” is nearest the cue’s."),
      task->pool);
  if (task->choices) {
    g_autofree char *choices = dup_conditions(task->choices);
    basin_prose_add(text, _("The choices are the patterns with these tags: %s."), choices);
  }
  if (task->foil_count)
    basin_prose_add(text,
                    ngettext("%u foil is drawn from the other items.",
                             "%u foils are drawn from the other items.", task->foil_count),
                    task->foil_count);
  else
    basin_prose_add(text, "%s", _("Every other item that fits is a foil."));
  g_autoptr(BasinRelation) relation = task->foils ? basin_relation_parse(task->foils, NULL) : NULL;
  if (relation)
    add_relation(text, relation, _("Each foil and the right item"),
                 _("The foil and that third item"));
}

static void add_errors(GString *text, GStrv errors) {
  g_string_append_printf(text, "\n%s", _("A wrong answer falls in the first class that fits:"));
  for (; *errors; errors++) {
    g_autoptr(BasinRelation) relation = basin_relation_parse_named(*errors, NULL);
    if (!relation)
      continue;
    g_autoptr(GString) sentences = g_string_new(NULL);
    add_relation(sentences, relation, _("The answer and the right item"),
                 _("The answer and that third item"));
    g_string_append_c(text, '\n');
    /* Translators: a class of error, and the sentences that define it. */
    basin_prose_add(text, _("“%s”: %s"), relation->name, sentences->str);
  }
}

static void add_rule(GString *text, const BasinTask *task) {
  double threshold = basin_task_get_threshold(task);
  g_autofree char *units = task->units ? g_strjoinv(", ", task->units) : NULL;
  g_autofree char *tags = task->shared_by ? g_strjoinv(", ", task->shared_by) : NULL;
  switch (task->rule) {
  case BASIN_RULE_STRONGEST_UNIT:
    if (units)
      g_string_append_printf(text, _("The answer is the most active of these units: %s."), units);
    else
      g_string_append_printf(text, _("The answer is the most active unit in “%s”."), task->pool);
    if (threshold > 0)
      basin_prose_add(text, _("If none is above %g, that is an omission."), threshold);
    break;
  case BASIN_RULE_NEAREST_PATTERN:
    g_string_append_printf(text,
                           _("The answer is the item whose target in “%s” is nearest. Unless its "
                             "cosine is above %g, that is an omission."),
                           task->pool, threshold);
    break;
  case BASIN_RULE_FORCED_CHOICE:
    add_choice(text, task);
    break;
  case BASIN_RULE_FEATURES:
    g_string_append_printf(
        text,
        _("A unit in “%s” counts as a feature if it is above %g. Against the "
          "intact network, a lost feature is omitted and an added one intrudes."),
        task->pool, threshold);
    if (tags)
      basin_prose_add(text, _("A feature is distinctive unless most items share it by: %s."), tags);
    break;
  case BASIN_RULE_SETTLING_TIME:
    g_string_append_printf(
        text, _("The network has settled once no unit changes by more than %g per interval."),
        threshold);
    break;
  default:
    g_string_append(text, _("An answer is correct if every unit ends on its target’s side of 0.5, "
                            "or, where targets are signed, if its own target is the nearest."));
  }
  if (task->gap > 0)
    basin_prose_add(text, _("It must also lead the next best by %g."), task->gap);
}

char *basin_task_dup_description(const BasinTask *task) {
  static const BasinTask none = {.rule = BASIN_RULE_ALL_UNITS};
  task = task ? task : &none;
  GString *text = g_string_new(NULL);
  add_rule(text, task);
  if (task->errors)
    add_errors(text, task->errors);
  g_string_append_c(text, '\n');
  g_autofree char *where = task->where ? dup_conditions(task->where) : NULL;
  if (where)
    g_string_append_printf(text, _("Patterns with these tags take part: %s."), where);
  else
    g_string_append(text, _("Every pattern takes part."));
  return g_string_free(text, FALSE);
}

const char *basin_outcome_get_title(const char *outcome) {
  static const char *const own[] = {N_("correct"), N_("error"),    N_("omission"),
                                    N_("omitted"), N_("intruded"), N_("settling-time"),
                                    NULL};
  return g_strv_contains(own, outcome) ? _(outcome) : outcome;
}
