/* A model together with the files that it names. Both front ends open models through this. */
#pragma once

#include <gio/gio.h>

#include "network/basin-pattern-set.h"
#include "network/basin-weights.h"

typedef struct {
  GFile *file; /* a resource: URI for a bundled model */
  BasinModel *model;
  BasinPatternSet *patterns;      /* tagged; empty if the model names none */
  BasinPatternSet *test_patterns; /* may be NULL */
  BasinWeights *weights;          /* NULL if untrained */
} BasinProject;

BasinProject *basin_project_open(GFile *file, GError **error);
void basin_project_free(BasinProject *project);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BasinProject, basin_project_free)

/* The bundled models' names, and the file of one, or NULL if there is none of that name. */
GStrv basin_bundled_dup_names(void);
GFile *basin_bundled_dup_file(const char *name);

/* These read any format that Basin knows, and check it against the model. Saves are atomic. */
BasinPatternSet *basin_patterns_load(GFile *file, const BasinModel *model, GError **error);
BasinWeights *basin_weights_load(GFile *file, const BasinModel *model, GError **error);
gboolean basin_weights_save(GFile *file, const BasinModel *model, const BasinWeights *weights,
                            GError **error);
