#include "numeric/basin-instruction-set.h"

#include <glib/gi18n.h>

const char *basin_instruction_set_get_name(BasinInstructionSet set) {
  static const char *const names[BASIN_N_SETS] = {"baseline", "avx2", "avx512"};
  return names[set];
}

gboolean basin_instruction_set_is_supported(BasinInstructionSet set) {
#ifdef __x86_64__
  if (set == BASIN_SET_AVX512)
    return __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq");
  if (set == BASIN_SET_AVX2)
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma");
#endif
  return set == BASIN_SET_BASELINE;
}

static BasinInstructionSet choose(void) {
  const char *wanted = g_getenv("BASIN_KERNELS");
  BasinInstructionSet widest = BASIN_SET_BASELINE;
  for (BasinInstructionSet set = 0; set < BASIN_N_SETS; set++) {
    if (!basin_instruction_set_is_supported(set))
      continue;
    if (wanted && g_ascii_strcasecmp(wanted, basin_instruction_set_get_name(set)) == 0)
      return set;
    widest = set;
  }
  if (wanted && *wanted)
    g_printerr(_("BASIN_KERNELS asks for “%s”, which this processor cannot run; using “%s”.\n"),
               wanted, basin_instruction_set_get_name(widest));
  return widest;
}

BasinInstructionSet basin_instruction_set_get(void) {
  static gsize chosen;
  if (g_once_init_enter(&chosen))
    g_once_init_leave(&chosen, choose() + 1);
  return (BasinInstructionSet)(chosen - 1);
}
