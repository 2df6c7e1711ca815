#include "numeric/basin-kernels.h"

#include <string.h>

#include "numeric/basin-lanes.h"

INLINE LaneBits scramble(LaneBits bits) {
  bits = (bits ^ (bits >> 16)) * 0x85ebca6bU;
  bits = (bits ^ (bits >> 13)) * 0xc2b2ae35U;
  return bits ^ (bits >> 16);
}

/* Two rounds of MurmurHash3's finaliser, each after half of the key. */
INLINE Lanes uniform_at(guint64 key, gsize first) {
  static const guint32 ramp[16] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
  LaneBits position;
  memcpy(&position, ramp, sizeof position);
  position += (guint32)first;
  const LaneBits bits = scramble(scramble(position + (guint32)key) ^ (guint32)(key >> 32));
  return (__builtin_convertvector((LaneMask)(bits >> 9), Lanes) + 0.5F) * 0x1p-23F;
}

/* Box and Muller's method; half a turn is enough for one draw. */
INLINE Lanes gaussian_at(guint64 key, gsize first) {
  const guint64 second_key = ~key * G_GUINT64_CONSTANT(0x9e3779b97f4a7c15);
  const Lanes radius = lanes_sqrt(-2 * lanes_log(uniform_at(key, first)));
  const Lanes angle = (uniform_at(second_key, first) - 0.5F) * (float)G_PI, z = -angle * angle;
  const Lanes tail = 1.F / 5040 + z * (1.F / 362880 + z * (1.F / 39916800));
  return radius * angle * (1 + z * (1.F / 6 + z * (1.F / 120 + z * tail)));
}

INLINE void draw(Lanes (*at)(guint64, gsize), guint64 key, gsize first, gsize count, float *draws) {
  for (gsize i = 0; i < count; i += LANES) {
    const Lanes drawn = at(key, first + i);
    if (i + LANES <= count)
      lanes_store(drawn, draws + i);
    else
      for (gsize lane = 0; i + lane < count; lane++)
        draws[i + lane] = drawn[lane];
  }
}

static void uniforms(guint64 key, gsize first, gsize count, float *draws) {
  draw(uniform_at, key, first, count, draws);
}

static void gaussians(guint64 key, gsize first, gsize count, float *draws) {
  draw(gaussian_at, key, first, count, draws);
}

/* The next three are simple enough for the compiler to vectorise. */
static void drop(gsize count, const float *restrict draws, float probability,
                 float *restrict values, guint8 *restrict present) {
  for (gsize i = 0; i < count; i++) {
    const float value = values[i];
    values[i] = draws[i] < probability ? 0 : value;
  }
  for (gsize i = 0; i < count; i++)
    present[i] &= !(draws[i] < probability);
}

static void perturb(gsize count, const float *restrict draws, float scale, float offset,
                    const guint8 *restrict present, float *restrict values) {
  for (gsize i = 0; i < count; i++)
    values[i] += (float)present[i] * (scale * draws[i] + offset);
}

static gboolean are_finite(gsize count, const float *values) {
  int finite = 1;
  for (gsize i = 0; i < count; i++)
    finite &= fabsf(values[i]) < INFINITY;
  return finite;
}

static void add_rows(gsize padded, const float *const *rows, gsize n_rows, float *sum) {
  for (gsize r = 0; r < n_rows; r++) {
    const float *row = rows[r];
    for (gsize i = 0; i < padded; i += LANES)
      lanes_store(lanes_load(sum + i) + lanes_load(row + i), sum + i);
  }
}

const BasinKernels BASIN_PER_SET(basin_kernels) = {
    uniforms, gaussians, drop, perturb, add_rows, are_finite,
};
