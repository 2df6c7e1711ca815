#include "numeric/basin-statistics.h"

#include <gsl/gsl_cdf.h>
#include <gsl/gsl_statistics_double.h>
#include <math.h>

BasinEstimate basin_estimate_mean(const double *values, guint count) {
  g_autofree double *known = g_new(double, count);
  BasinEstimate estimate = {NAN, NAN, NAN, 0};
  for (guint i = 0; i < count; i++)
    if (!isnan(values[i]))
      known[estimate.n++] = values[i];
  if (estimate.n > 0)
    estimate.mean = gsl_stats_mean(known, 1, estimate.n);
  if (estimate.n > 1) {
    double reach = gsl_cdf_tdist_Pinv(0.975, estimate.n - 1) *
                   gsl_stats_sd_m(known, 1, estimate.n, estimate.mean) / sqrt(estimate.n);
    estimate.low = estimate.mean - reach;
    estimate.high = estimate.mean + reach;
  }
  return estimate;
}

double basin_curve_measure_area(const double *x, const double *y, guint count) {
  double area = 0;
  for (guint i = 1; i < count; i++)
    area += fabs(x[i] - x[i - 1]) * (y[i] + y[i - 1]) / 2;
  return area;
}

double basin_curve_find_fall(const double *x, const double *y, guint count, double level) {
  for (guint i = 0; i < count; i++) {
    if (y[i] == level)
      return x[i];
    if (y[i] < level)
      return i == 0 ? NAN : x[i] + (x[i - 1] - x[i]) * (level - y[i]) / (y[i - 1] - y[i]);
  }
  return NAN;
}
