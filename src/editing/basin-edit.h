/* Edits to a document's model. Each gives a new document in which the weights, patterns, labels,
 * tasks and lesions that the edit does not touch are as they were; or NULL, with the reason. */
#pragma once

#include "formats/basin-document.h"
#include "formats/model/basin-model-keys.h"

/* The model itself, or one of its pools, projections or tasks. */
typedef struct {
  BasinGroup group;
  guint index;
} BasinPart;

gboolean basin_model_has_part(const BasinModel *model, BasinPart part);
/* The struct that the part's keys describe. */
gconstpointer basin_model_get_part(const BasinModel *model, BasinPart part);
/* The group's keys, after one for the name if its parts have names. */
GPtrArray *basin_group_dup_editable_keys(BasinGroup group, const BasinKind *kind);

/* `text` is as in a model file. */
BasinDocument *basin_edit_set_key(const BasinDocument *document, BasinPart part,
                                  const BasinKey *key, const char *text, GError **error);
/* For an edited copy of the model that has the same pools in the same order, and the same tasks. */
BasinDocument *basin_edit_replace_model(const BasinDocument *document, BasinModel *model,
                                        GError **error);
/* To another of basin_proposed_kind_names. The patterns and the stored results stay; the hidden
 * pools, the options and the weights start afresh. */
BasinDocument *basin_edit_set_kind(const BasinDocument *document, const BasinKind *kind,
                                   GError **error);

/* What these add comes last of its kind, under a name that is free. */
BasinDocument *basin_edit_add_pool(const BasinDocument *document, BasinRole role, GError **error);
BasinDocument *basin_edit_connect(const BasinDocument *document, guint from, guint to,
                                  GError **error);
BasinDocument *basin_edit_add_task(const BasinDocument *document, GError **error);
/* A pool takes its projections, its tasks and its share of the patterns with it. */
BasinDocument *basin_edit_remove(const BasinDocument *document, BasinPart part, GError **error);
/* Puts each pool in a layer of the picture, and orders each layer by `along`. Only the order of
 * the numbers counts. */
BasinDocument *basin_edit_arrange(const BasinDocument *document, const guint *layers,
                                  const double *along, GError **error);

/* Whether a task can be scored on the document's patterns. */
gboolean basin_document_check_task(const BasinDocument *document, guint task, GError **error);
/* Fails if a task that could be scored before an edit no longer can. */
gboolean basin_edit_check_tasks(const BasinDocument *before, const BasinDocument *after,
                                GError **error);

/* The next thing to do before the network can learn, as a translated sentence; or NULL. */
char *basin_document_dup_advice(const BasinDocument *document);

/* In a pool that is not yet shared. */
void basin_pool_put_label(BasinPool *pool, guint unit, const char *label);
