#include "analysis/tasks/basin-relation.h"

#include <glib/gi18n.h>

#include "network/basin-error.h"

static void clear_test(gpointer data) {
  g_free(((BasinTest *)data)->tag);
}

void basin_relation_free(BasinRelation *relation) {
  g_free(relation->name);
  g_array_unref(relation->tests);
  g_free(relation);
}

gboolean basin_condition_parse(const char *text, BasinCondition *condition, GError **error) {
  const char *equals = strchr(text, '=');
  if (!equals || equals == text)
    return basin_input_fail(error, _("“%s” is not a condition. Write TAG=VALUE or TAG!=VALUE."),
                            text);
  condition->negated = equals[-1] == '!';
  condition->tag = g_strstrip(g_strndup(text, equals - text - condition->negated));
  condition->values = g_strsplit(equals + 1, "|", -1);
  for (char **value = condition->values; *value; value++)
    g_strstrip(*value);
  return TRUE;
}

void basin_condition_clear(BasinCondition *condition) {
  g_clear_pointer(&condition->tag, g_free);
  g_clear_pointer(&condition->values, g_strfreev);
}

static gboolean parse_test(const char *text, BasinTest *test) {
  static const char *const verbs[] = {"any", "same", "different", "says", "similar-input"};
  g_auto(GStrv) words = g_strsplit(text, " ", 2);
  if (!words[0])
    return FALSE;
  const char *argument = words[1] ? g_strstrip(words[1]) : NULL;
  for (guint kind = 0; kind < G_N_ELEMENTS(verbs); kind++) {
    if (g_ascii_strcasecmp(words[0], verbs[kind]) != 0)
      continue;
    test->kind = kind;
    if (kind == BASIN_TEST_ANY)
      return !argument;
    if (kind != BASIN_TEST_SIMILAR_INPUT) {
      test->tag = g_strdup(argument);
      return argument != NULL;
    }
    guint64 count = 1;
    gboolean valid =
        !argument || g_ascii_string_to_unsigned(argument, 10, 1, G_MAXINT, &count, NULL);
    test->count = count;
    return valid;
  }
  return FALSE;
}

BasinRelation *basin_relation_parse(const char *text, GError **error) {
  g_autoptr(BasinRelation) relation = g_new0(BasinRelation, 1);
  relation->tests = g_array_new(FALSE, FALSE, sizeof(BasinTest));
  g_array_set_clear_func(relation->tests, clear_test);
  g_auto(GStrv) steps = g_strsplit(text, " then ", -1);
  gboolean valid = steps[0] && g_strv_length(steps) <= 2;
  for (guint step = 0; valid && steps[step]; step++) {
    g_auto(GStrv) tests = g_strsplit(steps[step], " and ", -1);
    for (char **words = tests; valid && *words; words++) {
      BasinTest test = {.step = step};
      valid = parse_test(g_strstrip(*words), &test);
      g_array_append_val(relation->tests, test);
    }
  }
  if (valid)
    return g_steal_pointer(&relation);
  basin_input_fail(error,
                   _("“%s” is not a relation. Write “same TAG”, “different TAG”, “says TAG”, "
                     "“similar-input” or “any”, joined by “and” or by one “then”."),
                   text);
  return NULL;
}

BasinRelation *basin_relation_parse_named(const char *text, GError **error) {
  const char *colon = strchr(text, ':');
  if (!colon || colon == text) {
    basin_input_fail(error, _("“%s” is not a class of error. Write NAME: RELATION."), text);
    return NULL;
  }
  BasinRelation *relation = basin_relation_parse(colon + 1, error);
  if (relation)
    relation->name = g_strstrip(g_strndup(text, colon - text));
  return relation;
}
