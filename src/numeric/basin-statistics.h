/* Means with their intervals, and measures of a curve. */
#pragma once

#include <glib.h>

typedef struct {
  double mean;      /* NAN if n is 0 */
  double low, high; /* Student's 95% interval; NAN if n is below 2 */
  guint n;
} BasinEstimate;

/* Leaves out values that are NAN. For a paired comparison, pass the differences. */
BasinEstimate basin_estimate_mean(const double *values, guint count);

/* By the trapezoid rule, whichever way x runs. */
double basin_curve_measure_area(const double *x, const double *y, guint count);
/* The x at which y first falls to `level`, interpolated. NAN if it starts below or stays above. */
double basin_curve_find_fall(const double *x, const double *y, guint count, double level);
