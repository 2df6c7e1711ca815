#include "analysis/sweeps/basin-plan.h"

#include <glib/gi18n.h>
#include <math.h>

#include "network/basin-error.h"

#define MAX_LEVELS 1000

void basin_plan_copy(const BasinPlan *plan, BasinPlan *copy) {
  *copy = *plan;
  copy->task = g_strdup(plan->task);
  copy->damage = g_strdupv(plan->damage);
  copy->levels = g_strdupv(plan->levels);
  copy->by = g_strdup(plan->by);
  copy->lesions = g_strdupv(plan->lesions);
  copy->retrain = g_strdupv(plan->retrain);
}

void basin_plan_clear(BasinPlan *plan) {
  g_free(plan->task);
  g_strfreev(plan->damage);
  g_strfreev(plan->levels);
  g_free(plan->by);
  g_strfreev(plan->lesions);
  g_strfreev(plan->retrain);
  *plan = (BasinPlan){0};
}

static gboolean parse_end(const char *text, double *number) {
  char *end = NULL;
  *number = g_ascii_strtod(text, &end);
  return end != text && !*end && isfinite(*number) && *number >= 0;
}

gboolean basin_levels_parse(const char *text, BasinLevels *levels, GError **error) {
  g_auto(GStrv) parts = g_strsplit(text, ":", -1);
  guint64 count = 0;
  if (g_strv_length(parts) != 3 || !parse_end(parts[0], &levels->from) ||
      !parse_end(parts[1], &levels->to) ||
      !g_ascii_string_to_unsigned(parts[2], 10, 1, MAX_LEVELS, &count, NULL))
    return basin_usage_fail(
        error,
        _("“%s” is not a range of levels. Write FROM:TO:COUNT, such as 0:0.5:11, with no "
          "negative level and a count from 1 to %d."),
        text, MAX_LEVELS);
  levels->count = count;
  if ((count == 1) == (levels->from == levels->to))
    return TRUE;
  return basin_usage_fail(
      error,
      _("In the levels “%s”, the two ends must be equal for a count of 1, and differ for "
        "any other."),
      text);
}

static const char *print_level(char *text, double level) {
  return g_ascii_formatd(text, G_ASCII_DTOSTR_BUF_SIZE, "%.12g", level);
}

char *basin_levels_dup_text(const BasinLevels *levels) {
  char from[G_ASCII_DTOSTR_BUF_SIZE], to[G_ASCII_DTOSTR_BUF_SIZE];
  return g_strdup_printf("%s:%s:%u", print_level(from, levels->from), print_level(to, levels->to),
                         levels->count);
}

double basin_levels_get(const BasinLevels *levels, guint index) {
  char text[G_ASCII_DTOSTR_BUF_SIZE];
  double share = index ? (double)index / (levels->count - 1) : 0;
  return g_ascii_strtod(print_level(text, (1 - share) * levels->from + share * levels->to), NULL);
}
