/* What a network answers, and whether that is right. */
#pragma once

#include "network/basin-pattern-set.h"
#include "network/basin-run.h"
#include "network/basin-task.h"

typedef struct {
  guint pattern;        /* its index in the set */
  const char *expected; /* the right response */
  const char *response; /* "" for none */
  double strength;      /* the activation or similarity behind the response, or a settling time */
  const char *outcome;  /* untranslated: "correct", "omission" or a class of error */
  const char *faults;   /* the units that make it wrong, if it is the expected response; or NULL */
  gboolean correct;
  BasinErrors errors;
} BasinAnswer;

typedef struct {
  BasinAnswer *answers; /* of the patterns that take part, in order */
  guint n_answers;
  guint n_correct;
  GStringChunk *texts;
} BasinAnswers;

/* Settles and scores the patterns that take part in `task`. With no task all take part, and one
 * is right if every unit ends on its last target's side of 0.5. */
BasinAnswers *basin_answers_new(const BasinNetwork *network, const BasinPatternSet *patterns,
                                const BasinTask *task, guint threads, GCancellable *cancellable,
                                GError **error);
void basin_answers_free(BasinAnswers *answers);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BasinAnswers, basin_answers_free)

/* The model's task of this name; the error lists the ones that it has. */
const BasinTask *basin_model_find_task(const BasinModel *model, const char *name, GError **error);
