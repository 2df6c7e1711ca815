/* A question put to a structure of symbols: what fills this role? */
#pragma once

#include "memory/basin-memory.h"

#define BASIN_CANDIDATES 8

typedef struct {
  char *name;
  double before, after; /* its cosine with the unbound vector, and with that vector cleaned up */
} BasinCandidate;

typedef struct {
  guint symbols;
  BasinCandidate candidates[BASIN_CANDIDATES]; /* those nearest to the unbound vector, in order */
  guint n_candidates;
  char *answer; /* the symbol nearest to the cleaned vector; NULL if the memory stays silent */
  double answer_cosine;
} BasinQuestion;

/* Whether the model is a memory of random symbols. */
gboolean basin_question_applies(const BasinModel *model);

/* Unbinds `role` from `structure`, unless it is blank, and cleans up the result. Both are
 * expressions, as in basin-binding.h. Names match in any letter case, and a new one is given to a
 * symbol that has only a number. */
BasinQuestion *basin_question_ask(const BasinNetwork *network, const char *structure,
                                  const char *role, GCancellable *cancellable, GError **error);
void basin_question_free(BasinQuestion *question);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BasinQuestion, basin_question_free)
