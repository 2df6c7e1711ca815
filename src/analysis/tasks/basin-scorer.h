/* A task made ready for one model and one set of patterns, to score any number of networks.
 * It never changes, so threads can share it. */
#pragma once

#include "analysis/tasks/basin-vocabulary.h"
#include "network/basin-run.h"

typedef struct {
  gint32 response; /* for basin_scorer_get_response(); -1 for none */
  guint32 outcome; /* an index into `outcomes` */
  float strength;
} BasinScore;

#define BASIN_OUTCOME_CORRECT 0

typedef struct {
  BasinModel *model;
  BasinPatternSet *patterns;
  BasinTask *task;
  GArray *cues; /* guint: the patterns that take part */
  /* Untranslated names. Each answer falls in one of the first `n_classes`. The `n_measures` that
   * follow are numbers taken from every answer: shares, or for settling, a time in intervals. */
  GPtrArray *outcomes;
  guint n_classes, n_measures;

  BasinVocabulary *vocabulary;
  GPtrArray *judges;  /* BasinJudge, one per class of error */
  GArray *choices;    /* guint: the patterns to choose among */
  GPtrArray *options; /* [cue] GArray of guint, into `choices`: the right one, then the foils */
  guint *feature_breadths; /* [cue][unit]: an index into the task's `shared_by`, or one past it */
} BasinScorer;

/* `task` may be NULL. Fails if it does not fit the model, or if no pattern takes part in it. */
BasinScorer *basin_scorer_new(const BasinModel *model, const BasinPatternSet *patterns,
                              const BasinTask *task, GError **error);
void basin_scorer_free(BasinScorer *scorer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BasinScorer, basin_scorer_free)

guint basin_scorer_get_pattern(const BasinScorer *scorer, guint cue);
const char *basin_scorer_get_expected(const BasinScorer *scorer, guint cue);
const char *basin_scorer_get_response(const BasinScorer *scorer, guint cue,
                                      const BasinScore *score);

/* Runs what the task needs and records no more. Of `run`, the patterns may be NULL, or stand in
 * for the cues one by one; of its recording, only `errors` counts. */
BasinTrace *basin_scorer_settle(const BasinScorer *scorer, const BasinRun *run, GError **error);

/* Whether answers are judged against the intact network's. */
gboolean basin_scorer_needs_intact(const BasinScorer *scorer);

/* Fills scores[cue] and measures[cue][measure]; a measure that does not apply is NAN. The damage,
 * which may be NULL, only numbers the draw of foils. */
void basin_scorer_score(const BasinScorer *scorer, const BasinTrace *trace,
                        const BasinTrace *intact, const BasinDamage *damage, BasinScore *scores,
                        float *measures);

/* A drawing's faults, "− wings, + four legs", or "" if it has none. Without `intact`, the first few
 * units that end on the wrong side of their targets. */
char *basin_scorer_dup_faults(const BasinScorer *scorer, const BasinTrace *trace,
                              const BasinTrace *intact, guint cue);
