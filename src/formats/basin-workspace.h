/* All of a user's work on one model, and the zip file that holds it. */
#pragma once

#include "formats/basin-project.h"
#include "network/basin-trainer.h"

#define BASIN_WORKSPACE_EXTENSION ".basinz"

typedef struct {
  guint epoch;
  BasinErrors training;
  BasinErrors test; /* NAN where the test patterns were not run */
} BasinCurvePoint;

/* Weights under a name, with all that is needed to go on training them. */
typedef struct {
  char *name;
  BasinWeights *weights;
  BasinProgress progress;
  GArray *curve; /* BasinCurvePoint */
} BasinWeightSet;

typedef struct {
  BasinProject *project;  /* its `weights` are NULL: the sets hold them */
  GPtrArray *weight_sets; /* BasinWeightSet; empty if untrained */
  guint current;          /* the set in use */
  BasinDamage *damage;
  guint64 seed; /* for new weights */
  /* Path to GBytes: what other features keep, such as "sweeps/1/trials.csv". A path is relative,
   * with "/" between its parts. */
  GHashTable *extras;
} BasinWorkspace;

/* Takes the project. Its weights, if any, become the first set. */
BasinWorkspace *basin_workspace_new(BasinProject *project);
void basin_workspace_free(BasinWorkspace *workspace);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BasinWorkspace, basin_workspace_free)

/* Appends a set that has had no training yet, and makes it the current one. */
BasinWeightSet *basin_workspace_add_weights(BasinWorkspace *workspace, const char *name,
                                            const BasinWeights *weights);
/* NULL if there is none. */
BasinWeightSet *basin_workspace_get_current(const BasinWorkspace *workspace);

/* What to use in place of a model's own files, which then need not exist. */
typedef struct {
  GFile *patterns;
  gboolean no_weights; /* a workspace keeps its sets all the same */
} BasinOverrides;

/* Opens a workspace, a model file or a file of patterns. `overrides` may be NULL. */
BasinWorkspace *basin_workspace_open(GFile *file, const BasinOverrides *overrides, GError **error);
/* Atomic, and the same work always gives the same bytes. Any thread may call it. */
gboolean basin_workspace_save(GFile *file, const BasinWorkspace *workspace, GError **error);
