/* One register tile lies under both products. Its loops have constant bounds once inlined, so its
 * sums stay in registers. */
#include "numeric/basin-products.h"

#include "numeric/basin-lanes.h"

/* Three quarters of the vector registers hold sums. */
#if defined(__AVX512F__) || defined(__aarch64__)
#define TILE_SUMS 24
#else
#define TILE_SUMS 12
#endif
#define TILE_ROWS 6
#define TILE_VECTORS MIN(8, BASIN_WIDEST_PANEL / LANES)

/* Terms of an outer product taken at a time, so that their rows stay in the cache. */
#define OUTER_DEPTH 128

/* out[r][c] = the sum over k of a(r, k) b(k, c). In a product, a(r, k) = left[r][k] and b's rows
 * follow each other in `panel`; in an outer product, a(r, k) = left[k][r] and b(k) = right[k]. */
typedef struct {
  gsize depth;
  const float *const *left;
  const float *const *right;
  const float *panel;
  float *const *outputs; /* of a product */
  float *sums;           /* of an outer product, with the panel's stride */
  gsize stride;
  gsize first_row, first_column; /* where an outer product's rows are read; product: outputs */
  gboolean resume;
} Operands;

/* Stops the compiler from working out each address ahead of the loop, for which it lacks registers.
 */
INLINE const float *opaque(const float *pointer) {
  __asm__("" : "+r"(pointer));
  return pointer;
}

INLINE void tile(gboolean outer, int rows, int vectors, const Operands *in, gsize row,
                 gsize column) {
  Lanes sum[TILE_ROWS][TILE_VECTORS];
  const float *left[TILE_ROWS];
  const gsize stride = in->stride, depth = in->depth;
  const gsize left_at = in->first_row + row, right_at = in->first_column + column;

  UNROLLED for (int r = 0; r < rows; r++) {
    left[r] = outer ? NULL : opaque(in->left[row + r]);
    UNROLLED for (int v = 0; v < vectors; v++) {
      sum[r][v] = outer && in->resume
                      ? lanes_load(in->sums + (row + r) * stride + column + v * LANES)
                      : lanes_all(0);
    }
  }
  for (gsize k = 0; k < depth; k++) {
    const float *a = outer ? opaque(in->left[k] + left_at) : NULL;
    const float *b = opaque(outer ? in->right[k] + right_at : in->panel + k * stride + column);
    UNROLLED for (int r = 0; r < rows; r++) {
      const float factor = outer ? a[r] : left[r][k];
      UNROLLED for (int v = 0; v < vectors; v++) {
        sum[r][v] += factor * lanes_load(b + v * LANES);
      }
    }
  }
  UNROLLED for (int r = 0; r < rows; r++) {
    float *out = outer ? in->sums + (row + r) * stride + column : in->outputs[row + r] + right_at;
    UNROLLED for (int v = 0; v < vectors; v++) {
      lanes_store(sum[r][v], out + v * LANES);
    }
  }
}

/* Covers some rows with the widest tiles that fit in the registers. */
INLINE void strip(gboolean outer, int rows, const Operands *in, gsize row, gsize columns) {
  gsize column = 0;
  UNROLLED for (int vectors = TILE_VECTORS; vectors > 0; vectors--) {
    const gboolean used = LANES == BASIN_PADDING || (vectors & (vectors - 1)) == 0;
    if (used && rows * vectors <= TILE_SUMS)
      for (; column + vectors * LANES <= columns; column += vectors * LANES)
        tile(outer, rows, vectors, in, row, column);
  }
}

/* Strips of even height, since a low one keeps too few sums in flight. */
INLINE void cover(gboolean outer, const Operands *in, guint rows, gsize columns) {
  guint strips = (rows + TILE_ROWS - 1) / TILE_ROWS;
  for (guint row = 0; row < rows; strips--) {
    guint height = TILE_ROWS;
    while ((height - 1) * strips >= rows - row)
      height--;
    UNROLLED for (int fixed = 1; fixed <= TILE_ROWS; fixed++) {
      if ((int)height == fixed)
        strip(outer, fixed, in, row, columns);
    }
    row += height;
  }
}

static void multiply(const BasinMatrix *matrix, guint first_panel, guint end_panel, guint count,
                     const float *const *inputs, float *const *outputs) {
  for (guint panel = first_panel; panel < end_panel; panel++) {
    const Operands in = {
        .depth = matrix->rows,
        .left = inputs,
        .panel = matrix->data + panel * basin_pad(matrix->rows) * matrix->panel_width,
        .outputs = outputs,
        .stride = matrix->panel_width,
        .first_column = (gsize)panel * matrix->panel_width,
    };
    cover(FALSE, &in, count, basin_matrix_count_panel_columns(matrix, panel));
  }
}

static void sum_outer(const BasinBlock *block, gsize count, const float *const *left,
                      const float *const *right, gboolean resume, float *sums) {
  Operands in = {
      .stride = block->stride, .first_row = block->first_row, .first_column = block->first_column};
  in.sums = sums;
  for (gsize done = 0; done < count; done += OUTER_DEPTH) {
    in.depth = MIN(OUTER_DEPTH, count - done);
    in.left = left + done;
    in.right = right + done;
    in.resume = resume || done > 0;
    cover(TRUE, &in, block->rows, block->columns);
  }
}

#if LANES == 16
#define FIRST_HALVES 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23
#define SECOND_HALVES 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31
#elif LANES == 8
#define FIRST_HALVES 0, 8, 1, 9, 2, 10, 3, 11
#define SECOND_HALVES 4, 12, 5, 13, 6, 14, 7, 15
#else
#define FIRST_HALVES 0, 4, 1, 5
#define SECOND_HALVES 2, 6, 3, 7
#endif

/* A square is transposed by log2(LANES) perfect shuffles of its rows. */
INLINE void transpose_square(const float *from, gsize from_stride, float *to, gsize to_stride) {
  Lanes rows[LANES], shuffled[LANES];
  UNROLLED for (int i = 0; i < LANES; i++) {
    rows[i] = lanes_load(from + i * from_stride);
  }
  UNROLLED for (int round = 1; round < LANES; round *= 2) {
    UNROLLED for (int i = 0; i < LANES / 2; i++) {
      shuffled[2 * i] = __builtin_shufflevector(rows[i], rows[i + LANES / 2], FIRST_HALVES);
      shuffled[2 * i + 1] = __builtin_shufflevector(rows[i], rows[i + LANES / 2], SECOND_HALVES);
    }
    UNROLLED for (int i = 0; i < LANES; i++) {
      rows[i] = shuffled[i];
    }
  }
  UNROLLED for (int i = 0; i < LANES; i++) {
    lanes_store(rows[i], to + i * to_stride);
  }
}

static void mirror(const BasinBlock *block, const BasinMatrix *matrix, BasinMatrix *transpose) {
  const gsize stride = block->stride, across = transpose->panel_width;
  for (guint row = 0; row < block->rows; row += LANES) {
    const float *from = matrix->data + block->offset + row * stride;
    float *to = basin_matrix_at(transpose, block->first_column, block->first_row + row);
    for (guint column = 0; column < block->columns; column += LANES)
      transpose_square(from + column, stride, to + column * across, across);
  }
}

const BasinProducts BASIN_PER_SET(basin_products) = {multiply, sum_outer, mirror};
