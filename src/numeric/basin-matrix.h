/* A float32 matrix packed for fast products with rows that may lie anywhere in memory.
 *
 * Every sum is taken term by term in one order, so a row's result does not depend on the other
 * rows in the call or on the threads. */
#pragma once

#include "numeric/basin-floats.h"

/* Columns are cut into panels. A panel is stored row after row, padded with zeros. */
typedef struct {
  guint rows, columns;
  guint panel_width, n_panels;
  float *data; /* [panel][padded row][panel_width] */
} BasinMatrix;

#define BASIN_WIDEST_PANEL 64

/* `values` is [row][column]; NULL gives zeros. */
BasinMatrix basin_matrix_pack(guint rows, guint columns, const float *values);
BasinMatrix basin_matrix_transpose(const BasinMatrix *matrix);
void basin_matrix_unpack(const BasinMatrix *matrix, float *values);
void basin_matrix_clear(BasinMatrix *matrix);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(BasinMatrix, basin_matrix_clear)

/* A smaller matrix takes less time than handing part of it to another core. */
static inline gboolean basin_matrix_is_large(const BasinMatrix *matrix) {
  return (gsize)matrix->rows * matrix->columns >= 200000;
}

/* outputs[i] = inputs[i] x matrix. An input has `rows` floats, and an output is written up to
 * basin_pad(columns). Large products are shared between `threads`. */
void basin_matrix_multiply(const BasinMatrix *matrix, guint count, const float *const *inputs,
                           float *const *outputs, guint threads);

/* Some rows of one panel: contiguous, and small enough to stay in the first-level cache. */
typedef struct {
  guint first_row, rows;
  guint first_column, columns; /* padded */
  guint stride;
  gsize offset, length; /* in the data of any matrix of this shape */
} BasinBlock;

#define BASIN_BLOCK_ROWS 64
#define BASIN_LONGEST_BLOCK (BASIN_BLOCK_ROWS * BASIN_WIDEST_PANEL)

guint basin_matrix_count_blocks(const BasinMatrix *matrix);
BasinBlock basin_matrix_get_block(const BasinMatrix *matrix, guint index);

/* The block's part of the sum of left[i]' x right[i], into `sums`, which is laid out like the
 * block. With `resume` it carries on from what is there, exactly as if in one call. */
void basin_block_sum_outer(const BasinBlock *block, gsize count, const float *const *left,
                           const float *const *right, gboolean resume, float *sums);
/* Brings one block of `matrix` across to its transpose. */
void basin_block_mirror(const BasinBlock *block, const BasinMatrix *matrix, BasinMatrix *transpose);

static inline float *basin_matrix_at(const BasinMatrix *matrix, guint row, guint column) {
  const guint panel = column / matrix->panel_width;
  return matrix->data + (panel * basin_pad(matrix->rows) + row) * matrix->panel_width +
         column % matrix->panel_width;
}

/* A panel's columns, padded; the last may have fewer than the rest. */
static inline guint basin_matrix_count_panel_columns(const BasinMatrix *matrix, guint panel) {
  return MIN(matrix->panel_width, basin_pad(matrix->columns) - panel * matrix->panel_width);
}
