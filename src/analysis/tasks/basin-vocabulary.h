/* The responses that a network can give, and which of them a state stands for. */
#pragma once

#include "network/basin-pattern-set.h"
#include "network/basin-task.h"
#include "network/basin-trace.h"

typedef struct {
  char *name;
  GArray *patterns; /* guint: those for which it is the right response */
  guint unit;       /* when responses are units */
  GBytes *target;   /* when they are patterns: floats, the pools end to end */
  double length;    /* of that vector */
} BasinWord;

typedef enum {
  BASIN_MATCH_UNIT,
  BASIN_MATCH_COSINE,
  BASIN_MATCH_DISTANCE, /* suits targets that may be all zero */
} BasinMatch;

typedef struct {
  BasinMatch match;
  gboolean is_signed; /* some target is negative, so that 0.5 divides nothing */
  double threshold, gap;
  gboolean *pools; /* [pool]: which are read */
  guint width;     /* their units together */
  GArray *words;   /* BasinWord */
  /* After the words come a memory's own symbols, most of which are no pattern's target. */
  const BasinKind *kind;
  guint n_symbols;
  int *expected; /* [pattern]: a word, or -1 */
} BasinVocabulary;

/* Fails if the task names a pool or a unit that the model lacks. */
BasinVocabulary *basin_vocabulary_new(const BasinModel *model, const BasinPatternSet *patterns,
                                      const BasinTask *task, GError **error);
void basin_vocabulary_free(BasinVocabulary *vocabulary);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BasinVocabulary, basin_vocabulary_free)

const BasinWord *basin_vocabulary_get_word(const BasinVocabulary *vocabulary, guint word);
/* Of a word, or of a symbol after them; "" for -1. */
const char *basin_vocabulary_get_name(const BasinVocabulary *vocabulary, int response);

/* These fill `width` values. A unit without a target gets NAN; FALSE means that none has one. */
void basin_vocabulary_gather(const BasinVocabulary *vocabulary, const BasinTrace *trace,
                             guint pattern, guint state, float *values);
gboolean basin_vocabulary_gather_target(const BasinVocabulary *vocabulary, const BasinModel *model,
                                        const BasinPattern *pattern, float *values);

/* The units on the wrong side of the threshold, "− wings, + four legs", or "". If what is wanted
 * are targets, only the first few. */
char *basin_vocabulary_dup_faults(const BasinVocabulary *vocabulary, const BasinModel *model,
                                  const float *drawn, const float *wanted, double threshold,
                                  gboolean to_targets);

typedef struct {
  int word; /* or a symbol after the words; -1 if no candidate meets the criteria */
  double strength;
} BasinReading;

BasinReading basin_vocabulary_read(const BasinVocabulary *vocabulary, const float *values);
/* The same for a state of a run, which may also stand for a symbol. */
BasinReading basin_vocabulary_read_state(const BasinVocabulary *vocabulary, const BasinTrace *trace,
                                         guint pattern, guint state);

/* The task by which a model's state is put into words: its first that names things, or else one
 * that takes the nearest stored pattern. */
BasinTask *basin_model_dup_naming_task(const BasinModel *model);
/* What stands in when no task is chosen: every unit must end on its target's side. */
BasinTask *basin_task_new_default(void);
