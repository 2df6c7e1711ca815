/* A vector of floats as wide as the instruction set being compiled, with the usual operators.
 * Only files in meson's `vector_sources` include this. */
#pragma once

#include <math.h>

#include "numeric/basin-floats.h"
#include "numeric/basin-instruction-set.h"

#ifdef __SSE2__
#include <immintrin.h>
#endif

#if defined(__AVX512F__)
#define LANES 16
#define X86(operation) _mm512_##operation##_ps
#elif defined(__AVX2__)
#define LANES 8
#define X86(operation) _mm256_##operation##_ps
#elif defined(__SSE2__)
#define LANES 4
#define X86(operation) _mm_##operation##_ps
#else
#define LANES 4
#endif

#define INLINE static inline __attribute__((always_inline))

typedef float Lanes __attribute__((vector_size(4 * LANES)));
typedef float UnalignedLanes __attribute__((vector_size(4 * LANES), aligned(4), may_alias));
typedef gint32 LaneMask __attribute__((vector_size(4 * LANES))); /* what a comparison gives */
typedef guint32 LaneBits __attribute__((vector_size(4 * LANES)));

INLINE Lanes lanes_load(const float *floats) {
  return *(const UnalignedLanes *)floats;
}

INLINE void lanes_store(Lanes x, float *floats) {
  *(UnalignedLanes *)floats = x;
}

INLINE Lanes lanes_all(float value) {
  return value - (Lanes){0};
}

INLINE Lanes lanes_select(LaneMask mask, Lanes chosen, Lanes otherwise) {
  return (Lanes)((mask & (LaneMask)chosen) | (~mask & (LaneMask)otherwise));
}

/* Where `x` is not NaN. */
INLINE LaneMask lanes_given(Lanes x) {
  return x >= -INFINITY;
}

/* Both give `x` where it is NaN, so that a failure is not hidden. */
INLINE Lanes lanes_at_most(Lanes x, float limit) {
#ifdef X86
  return X86(min)(lanes_all(limit), x);
#else
  return lanes_select(x > limit, lanes_all(limit), x);
#endif
}

INLINE Lanes lanes_at_least(Lanes x, float limit) {
#ifdef X86
  return X86(max)(lanes_all(limit), x);
#else
  return lanes_select(x < limit, lanes_all(limit), x);
#endif
}

INLINE Lanes lanes_clamp(Lanes x, float low, float high) {
  return lanes_at_most(lanes_at_least(x, low), high);
}

INLINE Lanes lanes_abs(Lanes x) {
  return (Lanes)((LaneBits)x & 0x7fffffffU);
}

INLINE Lanes lanes_sqrt(Lanes x) {
#ifdef X86
  return X86(sqrt)(x);
#else
  for (int i = 0; i < LANES; i++)
    x[i] = sqrtf(x[i]);
  return x;
#endif
}

INLINE float lanes_sum(Lanes x) {
  float sum = 0;
  for (int i = 0; i < LANES; i++)
    sum += x[i];
  return sum;
}

/* Within 3e-7 relative. Arguments are kept within +-80. */
INLINE Lanes lanes_exp(Lanes x) {
  /* Adding this leaves a whole number, plus the exponent's bias, in the low bits. */
  const float rounder = 0x1.8p23F + 127;
  x = lanes_clamp(x, -80, 80);
  const Lanes shifted = x * (float)(1 / G_LN2) + rounder;
  const Lanes twos = shifted - rounder;
  /* ln 2 in two parts, the first exact in any product here. */
  const Lanes r = x - twos * 0x1.63p-1F - twos * (float)(G_LN2 - 0x1.63p-1);
  const Lanes tail = 1.F / 6 + r * (1.F / 24 + r * (1.F / 120 + r * (1.F / 720)));
  return (1 + r * (1 + r * (0.5F + r * tail))) * (Lanes)((LaneBits)shifted << 23);
}

/* For positive, normal arguments; within 3e-7 relative. */
INLINE Lanes lanes_log(Lanes x) {
  const gint32 root_half = 0x3f3504f3;
  const LaneMask twos = (LaneMask)((LaneBits)x - root_half) >> 23;
  const Lanes near_one = (Lanes)((LaneBits)x - ((LaneBits)twos << 23));
  const Lanes s = (near_one - 1) / (near_one + 1), z = s * s;
  const Lanes series = 2 + z * (2.F / 3 + z * (2.F / 5 + z * (2.F / 7 + z * (2.F / 9))));
  return s * series + __builtin_convertvector(twos, Lanes) * (float)G_LN2;
}

INLINE Lanes lanes_logistic(Lanes x) {
  return 1 / (1 + lanes_exp(-x));
}
