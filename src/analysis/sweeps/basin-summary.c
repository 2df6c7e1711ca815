#include "analysis/sweeps/basin-summary.h"

#include <math.h>

static gsize count_values(const BasinSummary *summary) {
  const BasinSweep *sweep = summary->sweep;
  return (gsize)(sweep->n_levels + 1) * (summary->all + 1) * sweep->scorer->outcomes->len;
}

static void average_sample(BasinSummary *summary, guint damage, guint sample) {
  const BasinSweep *sweep = summary->sweep;
  gsize count = count_values(summary);
  double *values = summary->samples + ((gsize)damage * summary->n_samples + sample) * count;
  g_autofree guint *known = g_new0(guint, count);
  guint n_lesions = summary->over_networks ? sweep->plan.repeats : 1;
  for (guint i = 0; i < n_lesions; i++) {
    BasinCaseId id = summary->over_networks ? (BasinCaseId){sample, damage, i}
                                            : (BasinCaseId){0, damage, sample};
    const BasinCase *result = basin_sweep_get_case(sweep, basin_sweep_number(sweep, id));
    if (!result)
      continue;
    summary->n_done++;
    summary->learned[id.network] = result->learned;
    for (gsize v = 0; v < count; v++)
      if (!isnan(result->means[v])) {
        values[v] += result->means[v];
        known[v]++;
      }
  }
  for (gsize v = 0; v < count; v++)
    values[v] = known[v] ? values[v] / known[v] : NAN;
}

BasinSummary *basin_summary_new(const BasinSweep *sweep) {
  BasinSummary *summary = g_atomic_rc_box_new0(BasinSummary);
  summary->sweep = basin_sweep_ref(sweep);
  summary->over_networks = sweep->n_networks > 1;
  summary->n_samples = summary->over_networks ? sweep->n_networks : sweep->plan.repeats;
  summary->all = sweep->groups->len;
  summary->learned = g_new(float, sweep->n_networks);
  for (guint network = 0; network < sweep->n_networks; network++)
    summary->learned[network] = NAN;
  summary->samples = g_new0(double, count_values(summary) * summary->n_samples * sweep->n_damages);
  for (guint damage = 0; damage < sweep->n_damages; damage++)
    for (guint sample = 0; sample < summary->n_samples; sample++)
      average_sample(summary, damage, sample);
  for (guint network = 0; network < sweep->n_networks; network++)
    summary->n_failed += summary->learned[network] < (float)BASIN_LEARNED_SHARE;
  return summary;
}

BasinSummary *basin_summary_ref(const BasinSummary *summary) {
  return g_atomic_rc_box_acquire((BasinSummary *)summary);
}

static void clear_summary(gpointer data) {
  BasinSummary *summary = data;
  basin_sweep_unref(summary->sweep);
  g_free(summary->learned);
  g_free(summary->samples);
}

void basin_summary_unref(BasinSummary *summary) {
  g_atomic_rc_box_release_full(summary, clear_summary);
}

const char *basin_summary_get_group(const BasinSummary *summary, guint group) {
  return group == summary->all ? "all" : summary->sweep->groups->pdata[group];
}

guint basin_summary_count_groups(const BasinSummary *summary) {
  return MAX(summary->all, 1);
}

static double get(const BasinSummary *summary, BasinCurve curve, guint sample, guint row) {
  gsize first = ((gsize)curve.damage * summary->n_samples + sample) * count_values(summary);
  gsize group = (gsize)row * (summary->all + 1) + curve.group;
  return summary->samples[first + group * summary->sweep->scorer->outcomes->len + curve.outcome];
}

static double get_area(const BasinSummary *summary, BasinCurve curve, guint sample, guint row) {
  const BasinSweep *sweep = summary->sweep;
  g_autofree double *y = g_new(double, sweep->n_levels);
  for (guint level = 0; level < sweep->n_levels; level++)
    y[level] = get(summary, curve, sample, level);
  return basin_curve_measure_area(basin_sweep_get_levels(sweep, curve.damage), y, sweep->n_levels);
}

typedef double (*Statistic)(const BasinSummary *summary, BasinCurve curve, guint sample, guint row);

#define NO_GROUP G_MAXUINT

/* Over the samples; with another group, of each sample's difference from it. */
static BasinEstimate estimate(const BasinSummary *summary, Statistic statistic, BasinCurve curve,
                              guint row, guint other) {
  g_autofree double *values = g_new(double, summary->n_samples);
  for (guint sample = 0; sample < summary->n_samples; sample++) {
    values[sample] = statistic(summary, curve, sample, row);
    if (other != NO_GROUP)
      values[sample] -=
          statistic(summary, (BasinCurve){curve.damage, other, curve.outcome}, sample, row);
  }
  return basin_estimate_mean(values, summary->n_samples);
}

BasinEstimate basin_summary_estimate(const BasinSummary *summary, BasinCurve curve, guint level) {
  return estimate(summary, get, curve, level, NO_GROUP);
}

BasinEstimate basin_summary_estimate_area(const BasinSummary *summary, BasinCurve curve) {
  return estimate(summary, get_area, curve, 0, NO_GROUP);
}

BasinEstimate basin_summary_compare_areas(const BasinSummary *summary, BasinCurve curve,
                                          guint other) {
  return estimate(summary, get_area, curve, 0, other);
}

/* Of one sample, or with a sample past the last, of the mean curve. */
static double find_fall(const BasinSummary *summary, BasinCurve curve, guint sample, double value) {
  g_autofree double *values = g_new(double, summary->sweep->n_levels);
  for (guint level = 0; level < summary->sweep->n_levels; level++)
    values[level] = sample < summary->n_samples
                        ? get(summary, curve, sample, level)
                        : basin_summary_estimate(summary, curve, level).mean;
  return basin_sweep_find_fall(summary->sweep, curve.damage, values, value);
}

static double get_halving(const BasinSummary *summary, BasinCurve curve, guint sample, guint row) {
  double intact = get(summary, curve, sample, summary->sweep->n_levels);
  return intact > 0 ? find_fall(summary, curve, sample, intact / 2) : NAN;
}

BasinEstimate basin_summary_estimate_halving(const BasinSummary *summary, BasinCurve curve) {
  BasinEstimate intact = basin_summary_estimate(summary, curve, summary->sweep->n_levels);
  BasinEstimate halving = estimate(summary, get_halving, curve, 0, NO_GROUP);
  if (halving.n == intact.n)
    return halving;
  double level =
      intact.mean > 0 ? find_fall(summary, curve, summary->n_samples, intact.mean / 2) : NAN;
  return (BasinEstimate){level, NAN, NAN, intact.n};
}

static BasinTable *new_table(const BasinSummary *summary, const char *first_columns) {
  g_autofree char *header = g_strconcat(first_columns, ",mean,low,high,n",
                                        summary->sweep->n_damages > 1 ? ",damage" : "", NULL);
  g_auto(GStrv) columns = g_strsplit(header, ",", -1);
  return basin_table_new((const char *const *)columns);
}

static void end_row(BasinTable *table, const BasinSummary *summary, guint damage,
                    BasinEstimate value) {
  basin_table_add_number(table, value.mean);
  basin_table_add_number(table, value.low);
  basin_table_add_number(table, value.high);
  basin_table_add_number(table, value.n);
  if (summary->sweep->n_damages > 1)
    basin_table_add_text(table, summary->sweep->plan.damage[damage]);
}

BasinTable *basin_summary_tabulate(const BasinSummary *summary) {
  const BasinSweep *sweep = summary->sweep;
  BasinTable *table = new_table(summary, "level,group,outcome");
  for (guint damage = 0; damage < sweep->n_damages; damage++)
    for (guint level = 0; level < sweep->n_levels; level++)
      for (guint group = 0; group < basin_summary_count_groups(summary); group++)
        for (guint outcome = 0; outcome < sweep->scorer->outcomes->len; outcome++) {
          basin_table_add_number(table, basin_sweep_get_levels(sweep, damage)[level]);
          basin_table_add_text(table, basin_summary_get_group(summary, group));
          basin_table_add_text(table, sweep->scorer->outcomes->pdata[outcome]);
          end_row(table, summary, damage,
                  basin_summary_estimate(summary, (BasinCurve){damage, group, outcome}, level));
        }
  return table;
}

static void add_curve(BasinTable *table, const BasinSummary *summary, BasinCurve curve,
                      const char *statistic, BasinEstimate value) {
  basin_table_add_text(table, statistic);
  basin_table_add_text(table, basin_summary_get_group(summary, curve.group));
  basin_table_add_text(table, summary->sweep->scorer->outcomes->pdata[curve.outcome]);
  end_row(table, summary, curve.damage, value);
}

BasinTable *basin_summary_tabulate_curves(const BasinSummary *summary) {
  const BasinSweep *sweep = summary->sweep;
  BasinTable *table = new_table(summary, "statistic,group,outcome");
  for (guint damage = 0; damage < sweep->n_damages; damage++)
    for (guint group = 0; group < basin_summary_count_groups(summary); group++) {
      BasinCurve curve = {damage, group, BASIN_OUTCOME_CORRECT};
      if (sweep->plan.course != BASIN_COURSE_RECOVERY)
        add_curve(table, summary, curve, "halving-level",
                  basin_summary_estimate_halving(summary, curve));
      for (; curve.outcome < sweep->scorer->outcomes->len; curve.outcome++)
        add_curve(table, summary, curve, "area", basin_summary_estimate_area(summary, curve));
    }
  return table;
}

static void add_differences(BasinTable *table, const BasinSummary *summary, BasinCurve curve,
                            guint other) {
  const BasinSweep *sweep = summary->sweep;
  for (guint row = 0; row <= sweep->n_levels; row++) {
    gboolean is_area = row == sweep->n_levels;
    basin_table_add_text(table, is_area ? "area" : "accuracy");
    basin_table_add_number(table, is_area ? NAN : basin_sweep_get_levels(sweep, curve.damage)[row]);
    basin_table_add_text(table, basin_summary_get_group(summary, curve.group));
    basin_table_add_text(table, basin_summary_get_group(summary, other));
    end_row(table, summary, curve.damage,
            estimate(summary, is_area ? get_area : get, curve, row, other));
  }
}

BasinTable *basin_summary_tabulate_differences(const BasinSummary *summary) {
  BasinTable *table = new_table(summary, "statistic,level,group,minus");
  for (guint damage = 0; damage < summary->sweep->n_damages; damage++)
    for (guint group = 0; group < summary->all; group++)
      for (guint other = group + 1; other < summary->all; other++)
        add_differences(table, summary, (BasinCurve){damage, group, BASIN_OUTCOME_CORRECT}, other);
  return table;
}

BasinTable *basin_summary_tabulate_networks(const BasinSummary *summary) {
  const BasinSweep *sweep = summary->sweep;
  BasinTable *table = basin_table_new(
      (const char *[]){"network", "seed", "patterns_right", "learned", "intact_accuracy", NULL});
  for (guint network = 0; network < sweep->n_networks; network++) {
    float learned = summary->learned[network];
    g_autofree char *seed = g_strdup_printf("%" G_GUINT64_FORMAT, sweep->plan.seed + network);
    BasinCurve curve = {0, summary->all, BASIN_OUTCOME_CORRECT};
    basin_table_add_number(table, network + 1);
    basin_table_add_text(table, sweep->plan.networks ? seed : "");
    basin_table_add_float(table, learned);
    basin_table_add_text(table, isnan(learned)                         ? ""
                                : learned < (float)BASIN_LEARNED_SHARE ? "no"
                                                                       : "yes");
    basin_table_add_number(table,
                           summary->over_networks
                               ? get(summary, curve, network, sweep->n_levels)
                               : basin_summary_estimate(summary, curve, sweep->n_levels).mean);
  }
  return table;
}
