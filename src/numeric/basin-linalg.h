/* Double-precision linear algebra, over BLAS and LAPACK on one thread so that results repeat.
 * Matrices are dense, row after row. */
#pragma once

#include <glib.h>

typedef struct {
  guint rows, columns;
  double *values; /* [row][column] */
} BasinArray;

/* All zero. */
BasinArray *basin_array_new(guint rows, guint columns);
BasinArray *basin_array_new_from(guint rows, guint columns, const double *values);
BasinArray *basin_array_copy(const BasinArray *array);
void basin_array_free(BasinArray *array);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BasinArray, basin_array_free)

static inline double *basin_array_row(const BasinArray *array, guint row) {
  return array->values + (gsize)row * array->columns;
}

static inline gsize basin_array_count(const BasinArray *array) {
  return (gsize)array->rows * array->columns;
}

/* Between the single precision of weights and traces, and the double of the solvers. */
BasinArray *basin_array_new_from_floats(guint rows, guint columns, const float *values);
void basin_array_load_floats(const float *values, BasinArray *array);
void basin_array_store_floats(const BasinArray *array, float *values);

/* The root of the sum of squares, of one array or of a difference. */
double basin_array_norm(const BasinArray *array);
double basin_array_distance(const BasinArray *a, const BasinArray *b);

/* Subtracts each column's mean, and returns the means as one row. */
BasinArray *basin_array_centre(BasinArray *array);

typedef enum {
  BASIN_PRODUCT_AB,
  BASIN_PRODUCT_AtB, /* the first factor transposed */
  BASIN_PRODUCT_ABt, /* the second factor transposed */
} BasinProductForm;

BasinArray *basin_array_multiply(BasinProductForm form, const BasinArray *a, const BasinArray *b);
/* result = product + keep * result */
void basin_array_multiply_into(BasinProductForm form, const BasinArray *a, const BasinArray *b,
                               double keep, BasinArray *result);

/* array = u diag(s) vt, with min(rows, columns) singular values, largest first. */
typedef struct {
  BasinArray *u, *s, *vt; /* `s` is one row */
} BasinSvd;

/* Each row of `vt` has its largest element positive. The values are NAN if the array is not
 * finite. For principal components, centre the samples first: the rows of `vt` are then the
 * components, and s * s / rows their variances. */
BasinSvd basin_array_decompose(const BasinArray *array);
void basin_svd_clear(BasinSvd *svd);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(BasinSvd, basin_svd_clear)
/* How many singular values stand clear of rounding error. */
guint basin_svd_count_rank(const BasinSvd *svd);

/* Ways to minimise |x w - y|. All but the last give the smallest such w. */
typedef enum {
  BASIN_SOLVER_SVD,
  BASIN_SOLVER_PSEUDO_INVERSE,
  BASIN_SOLVER_NORMAL_EQUATIONS, /* squares the condition number */
  BASIN_SOLVER_PIVOTED_QR,       /* a basic solution: at most rank(x) rows are not zero */
  BASIN_N_SOLVERS,
} BasinSolver;

BasinArray *basin_array_solve(BasinSolver solver, const BasinArray *x, const BasinArray *y);
/* Minimises |x w - y|^2 + penalty |w|^2. */
BasinArray *basin_array_solve_ridge(const BasinArray *x, const BasinArray *y, double penalty);
