#include "numeric/basin-floats.h"

#include <math.h>
#include <string.h>

#define NEGLIGIBLE 1e-6

double basin_floats_dot(guint count, const float *a, const float *b) {
  /* Sums that do not wait for each other. */
  float sums[8] = {0};
  guint i = 0;
  for (; i + 8 <= count; i += 8)
    for (guint lane = 0; lane < 8; lane++)
      sums[lane] += a[i + lane] * b[i + lane];
  double sum = 0;
  for (; i < count; i++)
    sum += a[i] * b[i];
  for (guint lane = 0; lane < 8; lane++)
    sum += sums[lane];
  return sum;
}

double basin_floats_cosine(guint count, const float *a, const float *b) {
  const double lengths = sqrt(basin_floats_dot(count, a, a) * basin_floats_dot(count, b, b));
  return lengths > NEGLIGIBLE ? basin_floats_dot(count, a, b) / lengths : 0;
}

void basin_floats_normalise(guint count, float *values) {
  double squares = 0;
  for (guint i = 0; i < count; i++)
    squares += (double)values[i] * values[i];
  const double scale = squares > 0 ? 1 / sqrt(squares) : 0;
  for (guint i = 0; i < count; i++)
    values[i] = (float)(values[i] * scale);
}

guint basin_floats_find_largest(guint count, const float *values) {
  guint index = 0;
  float largest = values[0];
  for (guint i = 1; i < count; i++)
    if (G_UNLIKELY(values[i] > largest)) {
      largest = values[i];
      index = i;
    }
  return index;
}

float **basin_float_rows_new(guint count, gsize width) {
  float **rows = g_new0(float *, MAX(count, 1));
  rows[0] = basin_floats_new(count * basin_pad(width));
  memset(rows[0], 0, count * basin_pad(width) * sizeof(float));
  for (guint i = 1; i < count; i++)
    rows[i] = rows[0] + i * basin_pad(width);
  return rows;
}

void basin_float_rows_free(float **rows) {
  g_aligned_free(rows[0]);
  g_free(rows);
}
