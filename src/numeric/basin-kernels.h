/* Vector kernels over arrays. Counts are exact unless a kernel says that they are padded. */
#pragma once

#include "numeric/basin-instruction-set.h"

typedef struct {
  /* Draws `first` to `first + count - 1` of a key. Uniform ones, in (0, 1), are the same in every
   * instruction set. A key has 2^32 draws. */
  void (*uniforms)(guint64 key, gsize first, gsize count, float *draws);
  void (*gaussians)(guint64 key, gsize first, gsize count, float *draws);
  /* Clears a value and its flag wherever its draw is below `probability`. */
  void (*drop)(gsize count, const float *draws, float probability, float *values, guint8 *present);
  /* Adds scale x draw + offset to each value whose flag is 1. */
  void (*perturb)(gsize count, const float *draws, float scale, float offset, const guint8 *present,
                  float *values);
  /* sum += each of the rows, in order. `padded` is a multiple of BASIN_PADDING. */
  void (*add_rows)(gsize padded, const float *const *rows, gsize n_rows, float *sum);
  gboolean (*are_finite)(gsize count, const float *values);
} BasinKernels;

BASIN_DECLARE_PER_SET(BasinKernels, basin_kernels);

static inline const BasinKernels *basin_kernels_get(void) {
  const BasinInstructionSet set = basin_instruction_set_get();
  return BASIN_FOR_SET(basin_kernels, set);
}
