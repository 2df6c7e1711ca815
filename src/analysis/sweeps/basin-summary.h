/* The statistics of a sweep's finished cases.
 *
 * Lesions of one network are not independent samples of networks. So they are averaged first, and
 * intervals are taken over networks; only a sweep of one network takes them over its lesions. */
#pragma once

#include "analysis/basin-table.h"
#include "analysis/sweeps/basin-sweep.h"
#include "numeric/basin-statistics.h"

typedef struct {
  BasinSweep *sweep;
  gboolean over_networks;
  guint n_samples; /* networks or lesions, finished or not */
  guint all;       /* the group of all patterns together, which follows the sweep's own */
  guint n_done;    /* cases */
  float *learned;  /* [network]; NAN until one of its cases is done */
  guint n_failed;  /* networks that failed to learn; they are in every mean */
  double *samples; /* [damage][sample][row][group][outcome] */
} BasinSummary;

BasinSummary *basin_summary_new(const BasinSweep *sweep);
BasinSummary *basin_summary_ref(const BasinSummary *summary);
void basin_summary_unref(BasinSummary *summary);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BasinSummary, basin_summary_unref)

/* One line of a figure. */
typedef struct {
  guint damage, group, outcome;
} BasinCurve;

const char *basin_summary_get_group(const BasinSummary *summary, guint group);
/* The groups to report are this many from 0: the sweep's own, or else all patterns together. */
guint basin_summary_count_groups(const BasinSummary *summary);

BasinEstimate basin_summary_estimate(const BasinSummary *summary, BasinCurve curve, guint level);
BasinEstimate basin_summary_estimate_area(const BasinSummary *summary, BasinCurve curve);
/* The level at which accuracy is half the intact network's. If some sample never gets there, a
 * mean of the others would be biased, so this is read from the mean curve, with no interval. */
BasinEstimate basin_summary_estimate_halving(const BasinSummary *summary, BasinCurve curve);
/* Paired: the curve's area less that of another group. */
BasinEstimate basin_summary_compare_areas(const BasinSummary *summary, BasinCurve curve,
                                          guint other);

/* With several kinds of damage, the first three end with a `damage` column. */
BasinTable *basin_summary_tabulate(const BasinSummary *summary);
BasinTable *basin_summary_tabulate_curves(const BasinSummary *summary);
BasinTable *basin_summary_tabulate_differences(const BasinSummary *summary);
BasinTable *basin_summary_tabulate_networks(const BasinSummary *summary);
