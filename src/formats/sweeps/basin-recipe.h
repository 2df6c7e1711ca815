/* A plan and the files that it works on: all that is needed to get the same bytes again. */
#pragma once

#include <gio/gio.h>

#include "analysis/sweeps/basin-sweep.h"
#include "formats/io/basin-source.h"

#define BASIN_RECIPE_EXTENSION ".basin-sweep"
#define BASIN_RECIPE_NAME "recipe" BASIN_RECIPE_EXTENSION
#define BASIN_USUAL_REPEATS 10

/* Paths are absolute here, and relative to the recipe in its file. */
typedef struct {
  BasinPlan plan;
  char *model;    /* or the name of a bundled one */
  char *patterns; /* NULL: the model's own */
  GStrv weights;  /* NULL: the model's own, unless the plan trains them */
  GStrv settings; /* KEY=VALUE, for [training] */
  gboolean untrained;
  char *fingerprint; /* of the sweep that it gave; NULL if it has not run */
} BasinRecipe;

void basin_recipe_clear(BasinRecipe *recipe);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(BasinRecipe, basin_recipe_clear)

/* `folder` is where the recipe's file lies; with NULL, paths stay as they are. */
GBytes *basin_recipe_write(const BasinRecipe *recipe, GFile *folder);
gboolean basin_recipe_read(const BasinSource *source, GFile *folder, BasinRecipe *recipe,
                           GError **error);
gboolean basin_recipe_load(GFile *file, BasinRecipe *recipe, GError **error);

/* Opens the files. If the recipe has a fingerprint, they must still give it; if not, it gets one.
 * `notes` is as in BasinSource. */
BasinSweep *basin_recipe_prepare(BasinRecipe *recipe, GPtrArray *notes, GError **error);

/* A checksum of all that a sweep's results depend on, but for the kernels. */
char *basin_sweep_dup_fingerprint(const BasinSweep *sweep);
