/* All of a user's work on one model, as a value: undo is a stack of documents, and a workspace is
 * one document in a file.
 *
 * Documents are reference counted and never change once shared. A copy shares
 * every part, so it is cheap: replace the part that is to differ. */
#pragma once

#include "formats/basin-project.h"
#include "formats/basin-weight-set.h"

typedef struct {
  BasinModel *model;
  BasinPatternSet *patterns;
  BasinPatternSet *test_patterns; /* may be NULL */
  GPtrArray *weight_sets;         /* BasinWeightSet; at least one, each with its own name */
  guint current;                  /* among them */
  BasinDamage *damage;            /* never NULL */
  guint64 seed;                   /* of new weights and their training */
  GHashTable *extras;             /* file name -> GBytes: results, answers and the like */
  GBytes *model_text; /* the model file as read, whose comments a save keeps; may be NULL */
} BasinDocument;

/* If the project has no weights, draws untrained ones from seed 1. */
BasinDocument *basin_document_new(const BasinProject *project);
/* The model and the patterns, with the current weights if they are trained. */
BasinProject *basin_document_dup_project(const BasinDocument *document);
BasinDocument *basin_document_copy(const BasinDocument *document);
BasinDocument *basin_document_ref(const BasinDocument *document);
void basin_document_unref(BasinDocument *document);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BasinDocument, basin_document_unref)

const BasinWeightSet *basin_document_get_weight_set(const BasinDocument *document);
/* An index, or -1. */
int basin_document_find_weight_set(const BasinDocument *document, const char *name);
/* The current weights under the lesions. */
BasinNetwork basin_document_get_network(const BasinDocument *document);
/* What healing would give. */
BasinNetwork basin_document_get_intact_network(const BasinDocument *document);
/* Whether a lesion is active, or the current weights were trained after one. */
gboolean basin_document_is_damaged(const BasinDocument *document);
/* `wanted`, with a number added if a set already has that name. */
char *basin_document_dup_free_name(const BasinDocument *document, const char *wanted);

/* The set that training carries on from. That is the current one, unless the network is damaged:
 * then it is a new one at epoch 0, so that the intact weights are kept. */
BasinWeightSet *basin_document_dup_training_set(const BasinDocument *document);

/* The rest edit a copy that is not yet shared, and take their own references. */
void basin_document_set_model(BasinDocument *document, const BasinModel *model);
void basin_document_set_patterns(BasinDocument *document, const BasinPatternSet *patterns);
void basin_document_set_test_patterns(BasinDocument *document, const BasinPatternSet *patterns);
void basin_document_set_damage(BasinDocument *document, const BasinDamage *damage);
/* Makes `set` current, in place of any set of its name. */
void basin_document_put_weight_set(BasinDocument *document, const BasinWeightSet *set);
/* Makes these weights current, as a new set under a free name. The caller may still edit the set.
 */
BasinWeightSet *basin_document_add_weights(BasinDocument *document, const char *wanted,
                                           const BasinWeights *weights, gboolean trained);
/* NULL removes the extra. */
void basin_document_put_extra(BasinDocument *document, const char *name, GBytes *bytes);
void basin_document_put_extras(BasinDocument *document, GHashTable *extras);
/* Removes the lesions and returns to the intact weights. */
void basin_document_heal(BasinDocument *document);
