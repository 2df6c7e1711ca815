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

/* Of the two items that the sentence before has named. */
static void add_test(GString *text, const BasinTest *test) {
  if (test->kind == BASIN_TEST_ANY)
    basin_prose_add(text, "%s", _("Anything fits."));
  else if (test->kind == BASIN_TEST_SAME)
    basin_prose_add(text, _("They agree in “%s”."), test->tag);
  else if (test->kind == BASIN_TEST_DIFFERENT)
    basin_prose_add(text, _("They differ in “%s”."), test->tag);
  else if (test->kind == BASIN_TEST_SAYS)
    basin_prose_add(text, _("It names the item’s “%s”."), test->tag);
  else
    basin_prose_add(text,
                    ngettext("They share at least %u input unit.",
                             "They share at least %u input units.", test->count),
                    test->count);
}

static void add_relation(GString *text, const BasinRelation *relation) {
  const BasinTest *tests = (const BasinTest *)relation->tests->data;
  if (tests[relation->tests->len - 1].step > 0)
    basin_prose_add(text, "%s", _("A third item is first compared with the right one."));
  for (guint i = 0; i < relation->tests->len; i++) {
    if (i > 0 && tests[i].step > tests[i - 1].step)
      basin_prose_add(text, "%s", _("The other is then compared with that third item."));
    add_test(text, &tests[i]);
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
  if (relation) {
    basin_prose_add(text, "%s", _("A foil must compare with the right item as follows."));
    add_relation(text, relation);
  }
}

static void add_errors(GString *text, GStrv errors) {
  basin_prose_add(
      text, "%s",
      _("A wrong answer is compared with the right one, and takes the first class that fits."));
  for (; *errors; errors++) {
    g_autoptr(BasinRelation) relation = basin_relation_parse_named(*errors, NULL);
    if (!relation)
      continue;
    g_autoptr(GString) sentences = g_string_new(NULL);
    add_relation(sentences, relation);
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
  g_autofree char *where = task->where ? dup_conditions(task->where) : NULL;
  if (where)
    g_string_append_printf(text, _("Patterns with these tags take part: %s."), where);
  else
    g_string_append(text, _("Every pattern takes part."));
  g_string_append_c(text, ' ');
  add_rule(text, task);
  if (task->errors)
    add_errors(text, task->errors);
  return g_string_free(text, FALSE);
}

const char *basin_outcome_get_title(const char *outcome) {
  static const char *const own[] = {N_("correct"), N_("error"),    N_("omission"),
                                    N_("omitted"), N_("intruded"), N_("settling-time"),
                                    NULL};
  return g_strv_contains(own, outcome) ? _(outcome) : outcome;
}
