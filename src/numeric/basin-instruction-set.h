/* Chooses, once, which compilation of the vector code this processor runs. */
#pragma once

#include <glib.h>

typedef enum {
  BASIN_SET_BASELINE, /* SSE2, or NEON on Arm */
  BASIN_SET_AVX2,
  BASIN_SET_AVX512,
  BASIN_N_SETS,
} BasinInstructionSet;

/* The widest that the processor has, or the one that BASIN_KERNELS names if it has that. */
BasinInstructionSet basin_instruction_set_get(void);
gboolean basin_instruction_set_is_supported(BasinInstructionSet set);
/* Results record this, since their last digits depend on it. */
const char *basin_instruction_set_get_name(BasinInstructionSet set);

/* A vector source defines its table of functions as BASIN_PER_SET(name), its header declares them
 * with BASIN_DECLARE_PER_SET, and callers reach one through BASIN_FOR_SET. */
#define BASIN_PER_SET(name) G_PASTE(name##_, BASIN_INSTRUCTION_SET)

#ifdef __x86_64__
#define BASIN_DECLARE_PER_SET(Type, name)                                                          \
  extern const Type name##_baseline, name##_avx2, name##_avx512
#define BASIN_FOR_SET(name, set)                                                                   \
  ((set) == BASIN_SET_AVX512 ? &name##_avx512                                                      \
   : (set) == BASIN_SET_AVX2 ? &name##_avx2                                                        \
                             : &name##_baseline)
#else
#define BASIN_DECLARE_PER_SET(Type, name) extern const Type name##_baseline
#define BASIN_FOR_SET(name, set) ((void)(set), &name##_baseline)
#endif
