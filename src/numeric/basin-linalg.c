#include "numeric/basin-linalg.h"

#include <cblas.h>
#include <float.h>
#include <lapacke.h>
#include <math.h>
#include <string.h>

/* Only OpenBLAS's threaded builds have this. */
extern int blas_thread_shutdown_(void) __attribute__((weak));

/* One thread keeps its sums in one order. It starts a thread per core as it is loaded, and those
 * would spin for the first tenth of a second, in the way of our own. */
__attribute__((constructor)) static void pin_blas(void) {
  openblas_set_num_threads(1);
  if (blas_thread_shutdown_)
    blas_thread_shutdown_();
}

BasinArray *basin_array_new(guint rows, guint columns) {
  BasinArray *array = g_new(BasinArray, 1);
  *array = (BasinArray){rows, columns, g_new0(double, MAX((gsize)rows * columns, 1))};
  return array;
}

BasinArray *basin_array_new_from(guint rows, guint columns, const double *values) {
  BasinArray *array = basin_array_new(rows, columns);
  memcpy(array->values, values, basin_array_count(array) * sizeof(double));
  return array;
}

BasinArray *basin_array_copy(const BasinArray *array) {
  return basin_array_new_from(array->rows, array->columns, array->values);
}

void basin_array_free(BasinArray *array) {
  g_free(array->values);
  g_free(array);
}

double basin_array_norm(const BasinArray *array) {
  double sum = 0;
  for (gsize i = 0; i < basin_array_count(array); i++)
    sum += array->values[i] * array->values[i];
  return sqrt(sum);
}

double basin_array_distance(const BasinArray *a, const BasinArray *b) {
  double sum = 0;
  for (gsize i = 0; i < basin_array_count(a); i++)
    sum += (a->values[i] - b->values[i]) * (a->values[i] - b->values[i]);
  return sqrt(sum);
}

BasinArray *basin_array_centre(BasinArray *array) {
  BasinArray *mean = basin_array_new(1, array->columns);
  for (guint row = 0; row < array->rows; row++)
    for (guint column = 0; column < array->columns; column++)
      mean->values[column] += basin_array_row(array, row)[column];
  for (guint column = 0; column < array->columns; column++)
    mean->values[column] /= MAX(array->rows, 1);
  for (guint row = 0; row < array->rows; row++)
    for (guint column = 0; column < array->columns; column++)
      basin_array_row(array, row)[column] -= mean->values[column];
  return mean;
}

void basin_array_multiply_into(BasinProductForm form, const BasinArray *a, const BasinArray *b,
                               double keep, BasinArray *result) {
  const gboolean turn_a = form == BASIN_PRODUCT_AtB;
  cblas_dgemm(CblasRowMajor, turn_a ? CblasTrans : CblasNoTrans,
              form == BASIN_PRODUCT_ABt ? CblasTrans : CblasNoTrans, result->rows, result->columns,
              turn_a ? a->rows : a->columns, 1, a->values, MAX(a->columns, 1), b->values,
              MAX(b->columns, 1), keep, result->values, MAX(result->columns, 1));
}

BasinArray *basin_array_multiply(BasinProductForm form, const BasinArray *a, const BasinArray *b) {
  BasinArray *result = basin_array_new(form == BASIN_PRODUCT_AtB ? a->columns : a->rows,
                                       form == BASIN_PRODUCT_ABt ? b->rows : b->columns);
  basin_array_multiply_into(form, a, b, 0, result);
  return result;
}

static void fill_with_nan(BasinArray *array) {
  for (gsize i = 0; i < basin_array_count(array); i++)
    array->values[i] = NAN;
}

/* LAPACK's signs are arbitrary, and differ between its builds. */
static void fix_signs(BasinSvd *svd) {
  for (guint k = 0; k < svd->vt->rows; k++) {
    double *direction = basin_array_row(svd->vt, k);
    if (direction[cblas_idamax(svd->vt->columns, direction, 1)] < 0) {
      cblas_dscal(svd->vt->columns, -1, direction, 1);
      cblas_dscal(svd->u->rows, -1, svd->u->values + k, svd->u->columns);
    }
  }
}

BasinSvd basin_array_decompose(const BasinArray *array) {
  const guint count = MIN(array->rows, array->columns);
  BasinSvd svd = {basin_array_new(array->rows, count), basin_array_new(1, count),
                  basin_array_new(count, array->columns)};
  if (count == 0)
    return svd;
  g_autoptr(BasinArray) work = basin_array_copy(array);
  if (isfinite(basin_array_norm(array)) &&
      LAPACKE_dgesdd(LAPACK_ROW_MAJOR, 'S', array->rows, array->columns, work->values,
                     array->columns, svd.s->values, svd.u->values, count, svd.vt->values,
                     array->columns) == 0)
    fix_signs(&svd);
  else
    fill_with_nan(svd.s);
  return svd;
}

void basin_svd_clear(BasinSvd *svd) {
  g_clear_pointer(&svd->u, basin_array_free);
  g_clear_pointer(&svd->s, basin_array_free);
  g_clear_pointer(&svd->vt, basin_array_free);
}

guint basin_svd_count_rank(const BasinSvd *svd) {
  const double least = MAX(svd->u->rows, svd->vt->columns) * DBL_EPSILON * svd->s->values[0];
  guint rank = 0;
  while (rank < svd->s->columns && svd->s->values[rank] > least)
    rank++;
  return rank;
}

/* Turns `vt` into S+ V', so that the pseudo-inverse is its transpose times U'. */
static void invert_singular_values(BasinSvd *svd) {
  const guint rank = basin_svd_count_rank(svd);
  for (guint k = 0; k < svd->vt->rows; k++)
    cblas_dscal(svd->vt->columns, k < rank ? 1 / svd->s->values[k] : 0, basin_array_row(svd->vt, k),
                1);
}

/* W = V S+ (U' Y) */
static BasinArray *solve_by_svd(const BasinArray *x, const BasinArray *y) {
  g_auto(BasinSvd) svd = basin_array_decompose(x);
  invert_singular_values(&svd);
  g_autoptr(BasinArray) projected = basin_array_multiply(BASIN_PRODUCT_AtB, svd.u, y);
  return basin_array_multiply(BASIN_PRODUCT_AtB, svd.vt, projected);
}

/* W = pinv(X) Y */
static BasinArray *solve_by_pseudo_inverse(const BasinArray *x, const BasinArray *y) {
  g_auto(BasinSvd) svd = basin_array_decompose(x);
  invert_singular_values(&svd);
  g_autoptr(BasinArray) transposed = basin_array_multiply(BASIN_PRODUCT_AB, svd.u, svd.vt);
  return basin_array_multiply(BASIN_PRODUCT_AtB, transposed, y);
}

/* W = pinv(X' X) X' Y */
static BasinArray *solve_normal_equations(const BasinArray *x, const BasinArray *y) {
  g_autoptr(BasinArray) gram = basin_array_multiply(BASIN_PRODUCT_AtB, x, x);
  g_autoptr(BasinArray) moments = basin_array_multiply(BASIN_PRODUCT_AtB, x, y);
  return solve_by_pseudo_inverse(gram, moments);
}

/* X P = Q R. Solves for the first rank(X) pivots and leaves the other rows of W zero. */
static BasinArray *solve_by_pivoted_qr(const BasinArray *x, const BasinArray *y) {
  const guint count = MIN(x->rows, x->columns);
  BasinArray *w = basin_array_new(x->columns, y->columns);
  g_autoptr(BasinArray) r = basin_array_copy(x);
  g_autoptr(BasinArray) z = basin_array_copy(y);
  g_autofree lapack_int *pivots = g_new0(lapack_int, x->columns);
  g_autofree double *reflectors = g_new(double, count);
  LAPACKE_dgeqp3(LAPACK_ROW_MAJOR, x->rows, x->columns, r->values, x->columns, pivots, reflectors);

  const double least = MAX(x->rows, x->columns) * DBL_EPSILON * fabs(r->values[0]);
  guint rank = 0;
  while (rank < count && fabs(basin_array_row(r, rank)[rank]) > least)
    rank++;
  LAPACKE_dormqr(LAPACK_ROW_MAJOR, 'L', 'T', y->rows, y->columns, count, r->values, x->columns,
                 reflectors, z->values, y->columns);
  cblas_dtrsm(CblasRowMajor, CblasLeft, CblasUpper, CblasNoTrans, CblasNonUnit, rank, y->columns, 1,
              r->values, x->columns, z->values, y->columns);
  for (guint k = 0; k < rank; k++)
    memcpy(basin_array_row(w, pivots[k] - 1), basin_array_row(z, k), y->columns * sizeof(double));
  return w;
}

BasinArray *basin_array_solve(BasinSolver solver, const BasinArray *x, const BasinArray *y) {
  static BasinArray *(*const solvers[])(const BasinArray *, const BasinArray *) = {
      [BASIN_SOLVER_SVD] = solve_by_svd,
      [BASIN_SOLVER_PSEUDO_INVERSE] = solve_by_pseudo_inverse,
      [BASIN_SOLVER_NORMAL_EQUATIONS] = solve_normal_equations,
      [BASIN_SOLVER_PIVOTED_QR] = solve_by_pivoted_qr,
  };
  if (isfinite(basin_array_norm(x) + basin_array_norm(y)))
    return solvers[solver](x, y);
  BasinArray *w = basin_array_new(x->columns, y->columns);
  fill_with_nan(w);
  return w;
}

BasinArray *basin_array_solve_ridge(const BasinArray *x, const BasinArray *y, double penalty) {
  if (penalty <= 0)
    return basin_array_solve(BASIN_SOLVER_SVD, x, y);
  /* (X'X + pI)^-1 X'Y equals X'(XX' + pI)^-1 Y, so factorise whichever is smaller. */
  const gboolean wide = x->rows < x->columns;
  const guint size = MIN(x->rows, x->columns);
  g_autoptr(BasinArray) gram = basin_array_new(size, size);
  cblas_dsyrk(CblasRowMajor, CblasUpper, wide ? CblasNoTrans : CblasTrans, size,
              MAX(x->rows, x->columns), 1, x->values, x->columns, 0, gram->values, size);
  for (guint i = 0; i < size; i++)
    basin_array_row(gram, i)[i] += penalty;
  g_autoptr(BasinArray) solution =
      wide ? basin_array_copy(y) : basin_array_multiply(BASIN_PRODUCT_AtB, x, y);
  if (LAPACKE_dposv(LAPACK_ROW_MAJOR, 'U', size, y->columns, gram->values, size, solution->values,
                    y->columns) != 0)
    return basin_array_solve(BASIN_SOLVER_SVD, x, y); /* the penalty is below rounding error */
  return wide ? basin_array_multiply(BASIN_PRODUCT_AtB, x, solution) : g_steal_pointer(&solution);
}

BasinArray *basin_array_new_from_floats(guint rows, guint columns, const float *values) {
  BasinArray *array = basin_array_new(rows, columns);
  basin_array_load_floats(values, array);
  return array;
}

void basin_array_load_floats(const float *values, BasinArray *array) {
  for (gsize i = 0; i < basin_array_count(array); i++)
    array->values[i] = values[i];
}

void basin_array_store_floats(const BasinArray *array, float *values) {
  for (gsize i = 0; i < basin_array_count(array); i++)
    values[i] = (float)array->values[i];
}
