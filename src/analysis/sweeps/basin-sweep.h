/* A plan applied to a model: networks x kinds of damage x repeats x levels x patterns.
 *
 * The unit of work is a case: one network under one draw of one kind of damage, followed through
 * every level. A case depends on nothing but its number, so cases can run in any order, on any
 * thread or machine. Finished cases and networks are only ever added, and any thread may read them
 * while the sweep runs. */
#pragma once

#include "analysis/sweeps/basin-plan.h"
#include "analysis/tasks/basin-scorer.h"

#define BASIN_MAX_TRIALS 20000000
#define BASIN_MAX_SWEEP_NETWORKS 1000
#define BASIN_MAX_GROUPS 100
#define BASIN_MAX_SHARDS 10000
/* A network that gets a smaller share of its training patterns right has failed to learn. */
#define BASIN_LEARNED_SHARE 0.9

typedef struct {
  guint network, damage, repeat;
} BasinCaseId;

/* Rows are levels, and the intact network's answers follow as one more. */
typedef struct {
  float learned;      /* the share of all patterns that the intact network gets right */
  BasinScore *scores; /* [row][cue] */
  float *measures;    /* [row][cue][measure] */
  double *means;      /* [row][group, then all together][outcome]; filled when it is added */
} BasinCase;

typedef struct {
  BasinPlan plan;
  BasinScorer *scorer;         /* with the model and the patterns */
  BasinDamage *standing;       /* the plan's `lesions` */
  GPtrArray *swept;            /* [damage] BasinLesion; NULL for noise in the cue */
  BasinPatternSet *retraining; /* NULL unless the course trains */
  guint n_networks, n_damages, n_levels, n_cases;
  double *levels;    /* [damage][level] */
  GPtrArray *groups; /* their names; empty unless the plan has `by` */
  guint *cue_groups; /* [cue] */
  char *kernels;     /* the instruction set that its results come from */

  BasinWeights **networks;
  BasinCase **cases;
} BasinSweep;

/* `networks` holds BasinWeights, and is ignored if the plan trains its own. */
BasinSweep *basin_sweep_new(const BasinModel *model, const BasinPatternSet *patterns,
                            const GPtrArray *networks, const BasinPlan *plan, GError **error);
BasinSweep *basin_sweep_ref(const BasinSweep *sweep);
void basin_sweep_unref(BasinSweep *sweep);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BasinSweep, basin_sweep_unref)

BasinCaseId basin_sweep_identify(const BasinSweep *sweep, guint number);
guint basin_sweep_number(const BasinSweep *sweep, BasinCaseId id);
const double *basin_sweep_get_levels(const BasinSweep *sweep, guint damage);
/* The first level, from the least damage on, at which values[level] falls to `value`. NAN if there
 * is none, as in any recovery. */
double basin_sweep_find_fall(const BasinSweep *sweep, guint damage, const double *values,
                             double value);

/* NULL until they are done. */
const BasinWeights *basin_sweep_get_network(const BasinSweep *sweep, guint network);
const BasinCase *basin_sweep_get_case(const BasinSweep *sweep, guint number);
guint basin_sweep_count_done(const BasinSweep *sweep);

/* With room for its scores and measures. */
BasinCase *basin_case_new(const BasinSweep *sweep);
void basin_case_free(BasinCase *result);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BasinCase, basin_case_free)

/* These take the last argument, and drop it if the sweep already has that one. */
void basin_sweep_add_network(BasinSweep *sweep, guint network, BasinWeights *weights);
void basin_sweep_add_case(BasinSweep *sweep, guint number, BasinCase *result);

/* Shard `index` (from 0) of `count` is the cases from this one up to the next shard's first. */
guint basin_sweep_find_shard_start(const BasinSweep *sweep, guint index, guint count);
