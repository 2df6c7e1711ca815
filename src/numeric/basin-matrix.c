#include "numeric/basin-matrix.h"

#include <string.h>

#include "numeric/basin-products.h"
#include "numeric/basin-workers.h"

static const BasinProducts *get_products(void) {
  const BasinInstructionSet set = basin_instruction_set_get();
  return BASIN_FOR_SET(basin_products, set);
}

static guint divide_up(gsize count, gsize size) {
  return (count + size - 1) / size;
}

static BasinMatrix allocate(guint rows, guint columns) {
  BasinMatrix matrix = {rows, columns};
  /* Even panels, since a narrow one keeps too few sums in flight. */
  matrix.n_panels = divide_up(columns, BASIN_WIDEST_PANEL);
  matrix.panel_width = basin_pad(divide_up(columns, matrix.n_panels));
  const gsize size = matrix.n_panels * basin_pad(rows) * matrix.panel_width;
  matrix.data = basin_floats_new(size);
  memset(matrix.data, 0, size * sizeof(float));
  return matrix;
}

static void copy_rows(guint rows, guint columns, const float *from, gsize from_stride, float *to,
                      gsize to_stride) {
  for (gsize row = 0; row < rows; row++)
    memcpy(to + row * to_stride, from + row * from_stride, columns * sizeof(float));
}

BasinMatrix basin_matrix_pack(guint rows, guint columns, const float *values) {
  const BasinMatrix matrix = allocate(rows, columns);
  for (guint first = 0; values && first < columns; first += matrix.panel_width)
    copy_rows(rows, MIN(matrix.panel_width, columns - first), values + first, columns,
              basin_matrix_at(&matrix, 0, first), matrix.panel_width);
  return matrix;
}

void basin_matrix_unpack(const BasinMatrix *matrix, float *values) {
  for (guint first = 0; first < matrix->columns; first += matrix->panel_width)
    copy_rows(matrix->rows, MIN(matrix->panel_width, matrix->columns - first),
              basin_matrix_at(matrix, 0, first), matrix->panel_width, values + first,
              matrix->columns);
}

BasinMatrix basin_matrix_transpose(const BasinMatrix *matrix) {
  BasinMatrix transpose = allocate(matrix->columns, matrix->rows);
  for (guint i = 0; i < basin_matrix_count_blocks(matrix); i++) {
    const BasinBlock block = basin_matrix_get_block(matrix, i);
    basin_block_mirror(&block, matrix, &transpose);
  }
  return transpose;
}

void basin_matrix_clear(BasinMatrix *matrix) {
  g_clear_pointer(&matrix->data, g_aligned_free);
}

typedef struct {
  const BasinMatrix *matrix;
  guint count;
  const float *const *inputs;
  float *const *outputs;
  guint n_shares;
} Product;

/* One share for each thread, so that a panel tends to stay in one core's cache. */
static void multiply_share(guint share, guint worker, gpointer data) {
  const Product *product = data;
  const guint n_panels = product->matrix->n_panels;
  get_products()->multiply(product->matrix, share * n_panels / product->n_shares,
                           (share + 1) * n_panels / product->n_shares, product->count,
                           product->inputs, product->outputs);
}

void basin_matrix_multiply(const BasinMatrix *matrix, guint count, const float *const *inputs,
                           float *const *outputs, guint threads) {
  if (threads != 1 && basin_matrix_is_large(matrix)) {
    const guint n_shares = MIN(basin_workers_count(threads), matrix->n_panels);
    basin_workers_run(threads, n_shares, multiply_share,
                      &(Product){matrix, count, inputs, outputs, n_shares});
  } else {
    get_products()->multiply(matrix, 0, matrix->n_panels, count, inputs, outputs);
  }
}

guint basin_matrix_count_blocks(const BasinMatrix *matrix) {
  return matrix->n_panels * divide_up(matrix->rows, BASIN_BLOCK_ROWS);
}

BasinBlock basin_matrix_get_block(const BasinMatrix *matrix, guint index) {
  const guint per_panel = divide_up(matrix->rows, BASIN_BLOCK_ROWS), panel = index / per_panel;
  BasinBlock block = {
      .first_row = index % per_panel * BASIN_BLOCK_ROWS,
      .first_column = panel * matrix->panel_width,
      .columns = basin_matrix_count_panel_columns(matrix, panel),
      .stride = matrix->panel_width,
  };
  block.rows = MIN(BASIN_BLOCK_ROWS, matrix->rows - block.first_row);
  block.offset = basin_matrix_at(matrix, block.first_row, block.first_column) - matrix->data;
  block.length = (gsize)block.rows * block.stride;
  return block;
}

void basin_block_sum_outer(const BasinBlock *block, gsize count, const float *const *left,
                           const float *const *right, gboolean resume, float *sums) {
  /* The kernel writes no column past the block's, and nothing at all for an empty sum. */
  if (!resume && (count == 0 || block->columns < block->stride))
    memset(sums, 0, block->length * sizeof(float));
  get_products()->sum_outer(block, count, left, right, resume, sums);
}

void basin_block_mirror(const BasinBlock *block, const BasinMatrix *matrix,
                        BasinMatrix *transpose) {
  get_products()->mirror(block, matrix, transpose);
}
