#include "analysis/tasks/basin-task-words.h"

#include <glib/gi18n.h>

#include "analysis/basin-prose.h"
#include "analysis/tasks/basin-relation.h"

static char *dup_conditions(GStrv conditions) {
  GString *text = g_string_new(NULL);
  for (; *conditions; conditions++) {
    g_auto(BasinCondition) condition = {0};
    if (!basin_condition_parse(*conditions, &condition, NULL))
      continue;
    g_autofree char *values = g_strjoinv(_(" or "), condition.values);
    if (text->len)
      g_string_append(text, _(" and "));
    /* Translators: a tag and its value, as in "cue is picture". */
    g_string_append_printf(text, condition.negated ? _("%s is not “%s”") : _("%s is “%s”"),
                           condition.tag, values);
  }
  return g_string_free(text, FALSE);
}

static char *dup_relation(const BasinRelation *relation) {
  GString *text = g_string_new(NULL);
  for (guint i = 0; i < relation->tests->len; i++) {
    const BasinTest *test = &g_array_index(relation->tests, BasinTest, i);
    if (i > 0)
      g_string_append(text, test->step > test[-1].step ? _(", and from that item ") : _(" and "));
    if (test->kind == BASIN_TEST_ANY)
      g_string_append(text, _("anything else"));
    else if (test->kind == BASIN_TEST_SAME)
      g_string_append_printf(text, _("the same %s"), test->tag);
    else if (test->kind == BASIN_TEST_DIFFERENT)
      g_string_append_printf(text, _("another %s"), test->tag);
    else if (test->kind == BASIN_TEST_SAYS)
      g_string_append_printf(text, _("the name of its %s"), test->tag);
    else
      g_string_append_printf(
          text, ngettext("%u input unit in common", "%u input units in common", test->count),
          test->count);
  }
  return g_string_free(text, FALSE);
}

static void add_choice(GString *text, const BasinTask *task) {
  g_string_append_printf(
      text, _("The network picks the choice whose settled state in “%s” is nearest the cue’s."),
      task->pool);
  if (task->choices) {
    g_autofree char *choices = dup_conditions(task->choices);
    basin_prose_add(text, _("Choices are patterns whose %s."), choices);
  }
  g_autoptr(BasinRelation) relation = task->foils ? basin_relation_parse(task->foils, NULL) : NULL;
  g_autofree char *foils = relation ? dup_relation(relation) : g_strdup(_("any tags"));
  g_string_append_c(text, ' ');
  if (task->foil_count)
    g_string_append_printf(text,
                           ngettext("%u foil is drawn from items with %s.",
                                    "%u foils are drawn from items with %s.", task->foil_count),
                           task->foil_count, foils);
  else
    g_string_append_printf(text, _("The foils are all other items with %s."), foils);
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
    g_string_append_printf(text, _("Patterns take part if their %s."), where);
  else
    g_string_append(text, _("Every pattern takes part."));
  g_string_append_c(text, ' ');
  add_rule(text, task);
  if (task->errors) {
    g_autoptr(GString) classes = g_string_new(NULL);
    for (guint i = 0; task->errors[i]; i++) {
      g_autoptr(BasinRelation) relation = basin_relation_parse_named(task->errors[i], NULL);
      if (!relation)
        continue;
      g_autofree char *words = dup_relation(relation);
      g_string_append_printf(classes, "%s%s (%s)", i ? ", " : "", relation->name, words);
    }
    basin_prose_add(text, _("A wrong answer is the first of these that fits: %s."), classes->str);
  }
  return g_string_free(text, FALSE);
}

const char *basin_outcome_get_title(const char *outcome) {
  static const char *const own[] = {N_("correct"), N_("error"),    N_("omission"),
                                    N_("omitted"), N_("intruded"), N_("settling-time"),
                                    NULL};
  return g_strv_contains(own, outcome) ? _(outcome) : outcome;
}
