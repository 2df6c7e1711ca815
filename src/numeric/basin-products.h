/* The vector kernels behind basin-matrix.h, which describes them. */
#pragma once

#include "numeric/basin-instruction-set.h"
#include "numeric/basin-matrix.h"

typedef struct {
  void (*multiply)(const BasinMatrix *matrix, guint first_panel, guint end_panel, guint count,
                   const float *const *inputs, float *const *outputs);
  void (*sum_outer)(const BasinBlock *block, gsize count, const float *const *left,
                    const float *const *right, gboolean resume, float *sums);
  void (*mirror)(const BasinBlock *block, const BasinMatrix *matrix, BasinMatrix *transpose);
} BasinProducts;

BASIN_DECLARE_PER_SET(BasinProducts, basin_products);
