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

#define UNROLLED _Pragma("GCC unroll 16")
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
  float parts[LANES];
  lanes_store(x, parts);
  UNROLLED for (int half = LANES / 2; half > 0; half /= 2) {
    UNROLLED for (int i = 0; i < half; i++) {
      parts[i] += parts[i + half];
    }
  }
  return parts[0];
}

/* 2 to the power of x, within 2e-7 relative. Arguments are kept within +-120. */
INLINE Lanes lanes_exp2(Lanes x) {
  /* Adding this leaves a whole number, plus the exponent's bias, in the low bits. */
  const float rounder = 0x1.8p23F + 127;
  x = lanes_clamp(x, -120, 120);
  const Lanes shifted = x + rounder, r = x - (shifted - rounder), square = r * r;
  /* A minimax fit on +-1/2, in pairs of terms so that fewer wait for each other. */
  const Lanes high = 0.00967151281F + 0.00132647272F * r, middle = 0.240222421F + 0.0555073374F * r;
  return (1 + 0.693146978F * r + square * (middle + square * high)) *
         (Lanes)((LaneBits)shifted << 23);
}

INLINE Lanes lanes_exp(Lanes x) {
  return lanes_exp2(x * (float)(1 / G_LN2));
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
  return 1 / (1 + lanes_exp2(x * (float)(-1 / G_LN2)));
}
