/* Rows of floats as the vector kernels like them. */
#pragma once

#include <glib.h>

/* Floats in the widest vector, and in a cache line. */
#define BASIN_PADDING 16

static inline gsize basin_pad(gsize count) {
  return (count + BASIN_PADDING - 1) / BASIN_PADDING * BASIN_PADDING;
}

/* Aligned, padded and not cleared. Free with g_aligned_free(). */
static inline float *basin_floats_new(gsize count) {
  return g_aligned_alloc(MAX(basin_pad(count), BASIN_PADDING), sizeof(float),
                         BASIN_PADDING * sizeof(float));
}

static inline void basin_floats_fill(gsize count, float value, float *floats) {
  for (gsize i = 0; i < count; i++)
    floats[i] = value;
}

/* The same, with every float set, padding included. */
static inline float *basin_floats_new_filled(gsize count, float value) {
  float *floats = basin_floats_new(count);
  basin_floats_fill(basin_pad(count), value, floats);
  return floats;
}

/* `count` zeroed, padded rows. */
float **basin_float_rows_new(guint count, gsize width);
void basin_float_rows_free(float **rows);

/* The rest take any floats, padded or not. */

double basin_floats_dot(guint count, const float *a, const float *b);
/* 0 if either is all zero. */
double basin_floats_cosine(guint count, const float *a, const float *b);
/* Leaves a row of zeros as it is. */
void basin_floats_normalise(guint count, float *values);
/* The index of the largest. */
guint basin_floats_find_largest(guint count, const float *values);
