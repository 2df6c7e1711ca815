#include "analysis/sweeps/basin-observation.h"

#include <math.h>

/* Accuracy summed over a patient's rows, each weighted by the patterns in its group. */
typedef struct {
  double right;
  double *model; /* [level] */
} Tally;

static void free_tally(gpointer data) {
  g_free(((Tally *)data)->model);
  g_free(data);
}

static guint count_patterns(const BasinSummary *summary, guint group) {
  guint count = 0;
  for (guint cue = 0; cue < summary->sweep->scorer->cues->len; cue++)
    count += group == summary->all || summary->sweep->cue_groups[cue] == group;
  return count;
}

double *basin_observations_dup_levels(const GArray *observations, const BasinSummary *summary,
                                      guint damage) {
  const BasinObservation *seen = (const BasinObservation *)observations->data;
  guint n_levels = summary->sweep->n_levels;
  g_autofree double *accuracy = g_new(double, (gsize)(summary->all + 1) * n_levels);
  for (guint i = 0; i < (summary->all + 1) * n_levels; i++)
    accuracy[i] =
        basin_summary_estimate(summary, (BasinCurve){damage, i / n_levels}, i % n_levels).mean;

  g_autoptr(GHashTable) tallies = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, free_tally);
  for (guint i = 0; i < observations->len; i++) {
    if (seen[i].outcome != BASIN_OUTCOME_CORRECT || !isnan(seen[i].level))
      continue;
    Tally *tally = g_hash_table_lookup(tallies, seen[i].patient);
    if (!tally) {
      tally = g_new0(Tally, 1);
      tally->model = g_new0(double, n_levels);
      g_hash_table_insert(tallies, seen[i].patient, tally);
    }
    guint patterns = count_patterns(summary, seen[i].group);
    tally->right += patterns * seen[i].value;
    for (guint level = 0; level < n_levels; level++)
      tally->model[level] += patterns * accuracy[seen[i].group * n_levels + level];
  }
  double *levels = g_new(double, observations->len);
  for (guint i = 0; i < observations->len; i++) {
    const Tally *tally = g_hash_table_lookup(tallies, seen[i].patient);
    levels[i] = isnan(seen[i].level) && tally
                    ? basin_sweep_find_fall(summary->sweep, damage, tally->model, tally->right)
                    : seen[i].level;
  }
  return levels;
}

BasinTable *basin_observations_tabulate(const GArray *observations, const BasinSummary *summary) {
  const BasinSweep *sweep = summary->sweep;
  BasinTable *table = basin_table_new(
      (const char *[]){"patient", "damage", "level", "group", "outcome", "value", NULL});
  for (guint damage = 0; damage < sweep->n_damages; damage++) {
    g_autofree double *levels = basin_observations_dup_levels(observations, summary, damage);
    for (guint i = 0; i < observations->len; i++) {
      const BasinObservation *seen = &g_array_index(observations, BasinObservation, i);
      basin_table_add_text(table, seen->patient);
      basin_table_add_text(table, sweep->plan.damage[damage]);
      basin_table_add_number(table, levels[i]);
      basin_table_add_text(table, basin_summary_get_group(summary, seen->group));
      basin_table_add_text(table, sweep->scorer->outcomes->pdata[seen->outcome]);
      basin_table_add_number(table, seen->value);
    }
  }
  return table;
}
