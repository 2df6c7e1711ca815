/* How `sweep` and `merge` end: with the tables and the figure. */
#pragma once

#include "formats/sweeps/basin-sweep-folder.h"

typedef struct {
  char *out;
  char *patients;
  char *outcome;
  GStrv formats;
  gboolean replace;

  GFile *folder;
  GArray *observations;
  guint outcome_index;
} BasinSweepOutput;

void basin_sweep_output_clear(BasinSweepOutput *output);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(BasinSweepOutput, basin_sweep_output_clear)

/* A command's `own` options followed by those that fill `output`. */
GOptionEntry *basin_sweep_output_dup_entries(BasinSweepOutput *output, const GOptionEntry *own);
/* Checks those options and claims the folder, before any long work. */
gboolean basin_sweep_output_begin(BasinSweepOutput *output, const BasinRecipe *recipe,
                                  const BasinSweep *sweep, GError **error);
gboolean basin_sweep_output_finish(const BasinSweepOutput *output, const BasinRecipe *recipe,
                                   const BasinSweep *sweep, guint threads, GError **error);
