/* A model together with the files that it names. Both front ends open models through this. */
#pragma once

#include "formats/basin-bundled.h"
#include "formats/patterns/basin-pattern-file.h"
#include "formats/weights/basin-weight-file.h"

typedef struct {
  BasinModel *model;
  BasinPatternSet *patterns;      /* tagged; empty if the model names none */
  BasinPatternSet *test_patterns; /* may be NULL */
  BasinWeights *weights;          /* NULL if untrained */
  GBytes *text;     /* the model file as read, whose comments a save keeps; may be NULL */
  GPtrArray *notes; /* sentences for the user on what was read, such as a part left out */
} BasinProject;

/* What to use in place of a model's own files, which then need not exist. */
typedef struct {
  GFile *patterns;
  gboolean no_weights; /* a workspace keeps its own all the same */
} BasinOverrides;

/* Reads a model file, or proposes a network for a file of patterns. `overrides` may be NULL. To
 * open a workspace as well, use basin_workspace_open(). */
BasinProject *basin_project_read(GFile *file, const BasinSource *source,
                                 const BasinOverrides *overrides, GError **error);
/* A project with no weights yet. `patterns` may be NULL, for none. */
BasinProject *basin_project_new(const BasinModel *model, const BasinPatternSet *patterns);
void basin_project_free(BasinProject *project);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BasinProject, basin_project_free)

/* The file and, if it is a model, those that it names (GFile). */
GPtrArray *basin_project_list_files(GFile *file);

/* Writes a model file, and beside it, under the same stem, its patterns, tags and weights. The stem
 * gets a number if it would replace other files than that model's own. */
gboolean basin_project_save(GFile *file, const BasinProject *project, GError **error);
/* Those files, but for the weights, as names mapped to GBytes. The model file names `weights`,
 * unless that is NULL. */
GHashTable *basin_project_write(const BasinProject *project, const char *stem, const char *weights);
