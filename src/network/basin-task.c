#include "network/basin-task.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "network/basin-error.h"

static const char *const rule_names[BASIN_N_RULES + 1] = {
    "strongest-unit", "nearest-pattern", "forced-choice", "features", "settling-time", "all-units",
};

const char *const basin_task_keys[] = {
    "rule",   "pool",    "threshold", "where",      "units",     "gap",
    "errors", "choices", "foils",     "foil-count", "shared-by", NULL,
};

static void clear_test(gpointer data) {
  g_free(((BasinTest *)data)->tag);
}

static void relation_free(BasinRelation *relation) {
  g_free(relation->name);
  g_free(relation->text);
  g_array_unref(relation->tests);
  g_free(relation);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BasinRelation, relation_free)

BasinTask *basin_task_new(const char *name) {
  BasinTask *task = g_atomic_rc_box_new0(BasinTask);
  task->name = g_strdup(name);
  task->threshold = NAN;
  task->errors = g_ptr_array_new_with_free_func((GDestroyNotify)relation_free);
  return task;
}

BasinTask *basin_task_ref(const BasinTask *task) {
  return g_atomic_rc_box_acquire((BasinTask *)task);
}

static void clear_task(gpointer data) {
  BasinTask *task = data;
  g_free(task->name);
  g_free(task->pool);
  g_strfreev(task->where);
  g_strfreev(task->units);
  g_ptr_array_unref(task->errors);
  g_strfreev(task->choices);
  g_clear_pointer(&task->foils, relation_free);
  g_strfreev(task->shared_by);
}

void basin_task_unref(BasinTask *task) {
  g_atomic_rc_box_release_full(task, clear_task);
}

double basin_task_get_threshold(const BasinTask *task) {
  if (!isnan(task->threshold))
    return task->threshold;
  if (task->rule == BASIN_RULE_NEAREST_PATTERN)
    return 0.8;
  return task->rule == BASIN_RULE_SETTLING_TIME ? 0.05 : 0.5;
}

/* Without blanks around the entries, or empty entries. */
static GStrv split(const char *text, const char *separators) {
  g_auto(GStrv) parts = g_strsplit_set(text, separators, -1);
  g_autoptr(GStrvBuilder) kept = g_strv_builder_new();
  for (char **part = parts; *part; part++)
    if (*g_strstrip(*part))
      g_strv_builder_add(kept, *part);
  return g_strv_builder_end(kept);
}

gboolean basin_condition_parse(const char *text, BasinCondition *condition, GError **error) {
  const char *equals = strchr(text, '=');
  if (!equals || equals == text) {
    g_set_error(error, BASIN_ERROR, BASIN_ERROR_INPUT,
                _("“%s” is not a condition. Write TAG=VALUE or TAG!=VALUE."), text);
    return FALSE;
  }
  condition->negated = equals[-1] == '!';
  condition->tag = g_strstrip(g_strndup(text, equals - text - condition->negated));
  condition->values = split(equals + 1, "|");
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

static BasinRelation *parse_relation(const char *text, GError **error) {
  g_autoptr(BasinRelation) relation = g_new0(BasinRelation, 1);
  relation->text = g_strstrip(g_strdup(text));
  relation->tests = g_array_new(FALSE, FALSE, sizeof(BasinTest));
  g_array_set_clear_func(relation->tests, clear_test);
  g_auto(GStrv) steps = g_strsplit(relation->text, " then ", -1);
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
  g_set_error(error, BASIN_ERROR, BASIN_ERROR_INPUT,
              _("“%s” is not a relation. Write “same TAG”, “different TAG”, “says TAG”, "
                "“similar-input” or “any”, joined by “and” or by one “then”."),
              relation->text);
  return NULL;
}

static gboolean set_errors(BasinTask *task, const char *value, GError **error) {
  g_auto(GStrv) entries = split(value, ";");
  g_ptr_array_set_size(task->errors, 0);
  for (char **entry = entries; *entry; entry++) {
    const char *colon = strchr(*entry, ':');
    if (!colon || colon == *entry) {
      g_set_error(error, BASIN_ERROR, BASIN_ERROR_INPUT,
                  _("“%s” is not a class of error. Write NAME: RELATION."), *entry);
      return FALSE;
    }
    BasinRelation *relation = parse_relation(colon + 1, error);
    if (!relation)
      return FALSE;
    relation->name = g_strstrip(g_strndup(*entry, colon - *entry));
    g_ptr_array_add(task->errors, relation);
  }
  return TRUE;
}

static gboolean set_rule(BasinTask *task, const char *value, GError **error) {
  for (guint rule = 0; rule < BASIN_N_RULES; rule++)
    if (g_ascii_strcasecmp(value, rule_names[rule]) == 0) {
      task->rule = rule;
      return TRUE;
    }
  g_autofree char *known = g_strjoinv(", ", (char **)rule_names);
  g_set_error(error, BASIN_ERROR, BASIN_ERROR_INPUT, _("“%s” is not a rule. The rules are %s."),
              value, known);
  return FALSE;
}

static gboolean set_number(const char *value, double *number, GError **error) {
  char *end = NULL;
  *number = g_ascii_strtod(value, &end);
  if (end != value && !*end && isfinite(*number))
    return TRUE;
  g_set_error(error, BASIN_ERROR, BASIN_ERROR_INPUT, _("“%s” is not a number such as 0.5."), value);
  return FALSE;
}

static gboolean set_list(GStrv *list, const char *value, gboolean of_conditions, GError **error) {
  g_strfreev(*list);
  *list = split(value, ";");
  for (char **entry = *list; of_conditions && *entry; entry++) {
    g_auto(BasinCondition) condition = {0};
    if (!basin_condition_parse(*entry, &condition, error))
      return FALSE;
  }
  if (!**list)
    g_clear_pointer(list, g_strfreev);
  return TRUE;
}

gboolean basin_task_set(BasinTask *task, const char *key, const char *value, GError **error) {
  if (g_str_equal(key, "rule"))
    return set_rule(task, value, error);
  if (g_str_equal(key, "threshold"))
    return set_number(value, &task->threshold, error);
  if (g_str_equal(key, "gap"))
    return set_number(value, &task->gap, error);
  if (g_str_equal(key, "where"))
    return set_list(&task->where, value, TRUE, error);
  if (g_str_equal(key, "choices"))
    return set_list(&task->choices, value, TRUE, error);
  if (g_str_equal(key, "units"))
    return set_list(&task->units, value, FALSE, error);
  if (g_str_equal(key, "shared-by"))
    return set_list(&task->shared_by, value, FALSE, error);
  if (g_str_equal(key, "errors"))
    return set_errors(task, value, error);
  if (g_str_equal(key, "foils")) {
    g_clear_pointer(&task->foils, relation_free);
    task->foils = parse_relation(value, error);
    return task->foils != NULL;
  }
  if (g_str_equal(key, "foil-count")) {
    guint64 count = 0;
    if (!g_ascii_string_to_unsigned(value, 10, 0, G_MAXINT, &count, error))
      return FALSE;
    task->foil_count = count;
    return TRUE;
  }
  g_return_val_if_fail(g_str_equal(key, "pool"), FALSE);
  g_free(task->pool);
  task->pool = g_strdup(value);
  return TRUE;
}

static char *dup_number(double number) {
  char text[G_ASCII_DTOSTR_BUF_SIZE];
  return g_strdup(g_ascii_formatd(text, sizeof text, "%.15g", number));
}

static char *dup_list(GStrv list) {
  return list ? g_strjoinv(";", list) : NULL;
}

static char *dup_errors(const BasinTask *task) {
  GString *text = g_string_new(NULL);
  for (guint i = 0; i < task->errors->len; i++) {
    const BasinRelation *relation = task->errors->pdata[i];
    g_string_append_printf(text, "%s%s: %s", i ? "; " : "", relation->name, relation->text);
  }
  return g_string_free(text, text->len == 0);
}

char *basin_task_dup_value(const BasinTask *task, const char *key) {
  if (g_str_equal(key, "rule"))
    return g_strdup(rule_names[task->rule]);
  if (g_str_equal(key, "threshold"))
    return isnan(task->threshold) ? NULL : dup_number(task->threshold);
  if (g_str_equal(key, "gap"))
    return task->gap == 0 ? NULL : dup_number(task->gap);
  if (g_str_equal(key, "where"))
    return dup_list(task->where);
  if (g_str_equal(key, "choices"))
    return dup_list(task->choices);
  if (g_str_equal(key, "units"))
    return dup_list(task->units);
  if (g_str_equal(key, "shared-by"))
    return dup_list(task->shared_by);
  if (g_str_equal(key, "errors"))
    return dup_errors(task);
  if (g_str_equal(key, "foils"))
    return task->foils ? g_strdup(task->foils->text) : NULL;
  if (g_str_equal(key, "foil-count"))
    return task->foil_count ? dup_number(task->foil_count) : NULL;
  g_return_val_if_fail(g_str_equal(key, "pool"), NULL);
  return g_strdup(task->pool);
}
