/* A sweep's folder: its recipe, the cases and networks done so far, and the results. Shards may
 * share one, even while they run. */
#pragma once

#include "analysis/sweeps/basin-summary.h"
#include "analysis/sweeps/basin-sweep-run.h"
#include "formats/sweeps/basin-recipe.h"

/* Makes the folder, and writes the recipe, which must have its fingerprint. Fails if the folder
 * holds other results, unless they are to be replaced. */
gboolean basin_sweep_folder_claim(GFile *folder, const BasinRecipe *recipe, gboolean replace,
                                  GError **error);

/* Takes up what an earlier run of the same shard left, runs the rest, and keeps each case as it
 * comes. Of the callbacks in `run`, only `report` is used. */
gboolean basin_sweep_folder_run(GFile *folder, const BasinRecipe *recipe, BasinSweep *sweep,
                                const BasinSweepRun *run, GError **error);

/* Adds every shard and network in the folders to the sweep. Fails if a shard is another sweep's.
 * With `must_be_whole`, fails too if any is missing or unfinished. */
gboolean basin_sweep_folder_gather(GFile *const *folders, guint n_folders,
                                   const BasinRecipe *recipe, BasinSweep *sweep,
                                   gboolean must_be_whole, GError **error);

/* The cases, the networks that were trained, every table, and the methods paragraph. */
gboolean basin_sweep_folder_save(GFile *folder, const BasinRecipe *recipe,
                                 const BasinSummary *summary, GError **error);

/* Takes the picture. If that is NULL, as when rendering has failed, this only returns FALSE. */
gboolean basin_sweep_folder_save_figure(GFile *folder, const char *extension, GBytes *picture,
                                        GError **error);

/* The paths of the MAT files in a folder, in the order of their names. Fails if there are none. */
GStrv basin_networks_list(GFile *folder, GError **error);
/* Appends the BasinWeights of each. */
gboolean basin_networks_load(GFile *folder, const BasinModel *model, GPtrArray *networks,
                             GError **error);

/* Claims the folder for a sweep whose model is in no file, and copies that in too. */
gboolean basin_sweep_folder_export(GFile *folder, const BasinSummary *summary, GError **error);
