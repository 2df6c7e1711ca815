/* A scene made real: the work that it describes, and where to look in it. */
#pragma once

#include "formats/basin-document.h"
#include "formats/lessons/basin-scene.h"

typedef struct {
  BasinDocument *document;
  guint pattern;
  BasinPattern *cue; /* may be NULL, like the next */
  GBytes *start;
  guint state, run_on;
  int task;
  gboolean has_unit;
  BasinUnit unit;
  GArray *pinned; /* BasinUnit */
} BasinStage;

/* `base` is the scene's model as opened. Any training that the scene asks for is done here. */
BasinStage *basin_stage_new(const BasinScene *scene, const BasinDocument *base,
                            GCancellable *cancellable, GError **error);
/* Where the scene looks, in work that is left as it is. */
BasinStage *basin_stage_new_view(const BasinScene *scene, const BasinDocument *document,
                                 GError **error);
void basin_stage_free(BasinStage *stage);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BasinStage, basin_stage_free)

/* Finds what basin_stage_new() would refuse, without the cost of new weights or training. */
gboolean basin_scene_check(const BasinScene *scene, const BasinDocument *base, GError **error);

/* Puts the seed, the lesions and where the stage looks into a scene. */
void basin_stage_record(const BasinStage *stage, BasinScene *scene);

/* Makes the document's patterns, stored in one Hebbian step, its current weights. */
gboolean basin_document_store_hebbian(BasinDocument *document, GError **error);
