#include "memory/basin-samples.h"

#include <math.h>
#include <string.h>

BasinArray *basin_rows_draw(guint rows, guint columns, BasinRandom *random) {
  BasinArray *drawn = basin_array_new(rows, columns);
  basin_rows_add_noise(drawn, 1, random);
  return drawn;
}

BasinArray *basin_rows_draw_conditioned(guint rows, guint columns, double condition,
                                        BasinRandom *random) {
  g_autoptr(BasinArray) drawn = basin_rows_draw(rows, columns, random);
  g_auto(BasinSvd) svd = basin_array_decompose(drawn);
  for (guint k = 0; k < svd.vt->rows; k++)
    for (guint i = 0; i < columns; i++)
      basin_array_row(svd.vt, k)[i] *= pow(condition, -(double)k / (svd.vt->rows - 1));
  return basin_array_multiply(BASIN_PRODUCT_AB, svd.u, svd.vt);
}

BasinArray *basin_rows_pick(const BasinArray *rows, const guint *indices, guint count) {
  BasinArray *picked = basin_array_new(count, rows->columns);
  for (guint row = 0; row < count; row++)
    memcpy(basin_array_row(picked, row), basin_array_row(rows, indices[row]),
           rows->columns * sizeof(double));
  return picked;
}

BasinArray *basin_rows_add_constant(const BasinArray *rows) {
  BasinArray *wider = basin_array_new(rows->rows, rows->columns + 1);
  for (guint row = 0; row < rows->rows; row++) {
    memcpy(basin_array_row(wider, row), basin_array_row(rows, row), rows->columns * sizeof(double));
    basin_array_row(wider, row)[rows->columns] = 1;
  }
  return wider;
}

BasinArray *basin_rows_repeat(const BasinArray *rows, guint copies) {
  BasinArray *repeated = basin_array_new(rows->rows * copies, rows->columns);
  for (guint row = 0; row < repeated->rows; row++)
    memcpy(basin_array_row(repeated, row), basin_array_row(rows, row / copies),
           rows->columns * sizeof(double));
  return repeated;
}

void basin_rows_add_noise(BasinArray *rows, double deviation, BasinRandom *random) {
  for (gsize i = 0; i < basin_array_count(rows); i++)
    rows->values[i] += deviation * basin_random_gaussian(random);
}

void basin_rows_silence(BasinArray *rows, const guint8 *flags) {
  for (guint column = 0; flags && column < rows->columns; column++)
    for (guint row = 0; flags[column] && row < rows->rows; row++)
      basin_array_row(rows, row)[column] = 0;
}

static double read_pixel(const double *picture, guint count, guint width, double x, double y) {
  const guint last_row = (count - 1) / width;
  const guint index = (guint)CLAMP(y, 0, last_row) * width + (guint)CLAMP(x, 0, width - 1);
  return picture[index < count ? index : index - width];
}

void basin_picture_shift(const double *picture, guint count, guint width, double right, double down,
                         double *shifted) {
  width = MIN(width, count);
  for (guint i = 0; i < count; i++) {
    const guint row = i / width;
    const double x = i % width - right, y = row - down;
    shifted[i] = 0;
    for (int across = 0; across < 2; across++)
      for (int below = 0; below < 2; below++) {
        const double near_x = floor(x) + across, near_y = floor(y) + below;
        shifted[i] += (1 - fabs(x - near_x)) * (1 - fabs(y - near_y)) *
                      read_pixel(picture, count, width, near_x, near_y);
      }
  }
}

void basin_rows_shift(BasinArray *rows, guint width, double reach, BasinRandom *random) {
  g_autoptr(BasinArray) original = basin_array_copy(rows);
  for (guint row = 0; row < rows->rows; row++) {
    const double right = reach * (2 * basin_random_uniform(random) - 1);
    const double down = reach * (2 * basin_random_uniform(random) - 1);
    basin_picture_shift(basin_array_row(original, row), rows->columns, width, right, down,
                        basin_array_row(rows, row));
  }
}

BasinArray *basin_rows_dup_shift_tangents(const BasinArray *rows, guint width) {
  BasinArray *tangents = basin_array_new(2 * rows->rows, rows->columns);
  g_autofree double *behind = g_new(double, rows->columns);
  for (guint row = 0; row < tangents->rows; row++) {
    const double *picture = basin_array_row(rows, row / 2);
    const double down = row % 2, right = 1 - down;
    double *tangent = basin_array_row(tangents, row);
    basin_picture_shift(picture, rows->columns, width, right, down, tangent);
    basin_picture_shift(picture, rows->columns, width, -right, -down, behind);
    for (guint i = 0; i < rows->columns; i++)
      tangent[i] = (tangent[i] - behind[i]) / 2;
  }
  return tangents;
}

BasinWhitening basin_whitening_fit(const BasinArray *rows) {
  g_autoptr(BasinArray) centred = basin_array_copy(rows);
  BasinWhitening whitening = {basin_array_centre(centred),
                              basin_array_new(rows->columns, rows->columns)};
  g_autoptr(BasinArray) scatter = basin_array_multiply(BASIN_PRODUCT_AtB, centred, centred);
  g_auto(BasinSvd) svd = basin_array_decompose(scatter);
  /* Patterns are single precision, so a smaller spread than this is only their rounding. */
  const double widest = svd.s->values[0], least = 1e-10 * widest;
  for (guint k = 0; k < rows->columns; k++) {
    const double spread = svd.s->values[k] > least ? svd.s->values[k] : widest;
    const double scale = spread > 0 ? sqrt(rows->rows / spread) : 1;
    for (guint i = 0; i < rows->columns; i++)
      basin_array_row(whitening.transform, i)[k] = scale * basin_array_row(svd.vt, k)[i];
  }
  return whitening;
}

void basin_whitening_clear(BasinWhitening *whitening) {
  g_clear_pointer(&whitening->mean, basin_array_free);
  g_clear_pointer(&whitening->transform, basin_array_free);
}
