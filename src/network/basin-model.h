/* A network's structure, timing and training options; no weights and no patterns.
 *
 * Models, patterns, weights and traces are reference counted, and never change once shared, so
 * that workers and the undo history can hold them without locks. To edit one, edit a copy. */
#pragma once

#include <glib.h>

typedef struct BasinKind BasinKind;

typedef enum {
  BASIN_ROLE_INPUT,
  BASIN_ROLE_OUTPUT,
  BASIN_ROLE_INOUT,
  BASIN_ROLE_HIDDEN,
} BasinRole;

typedef enum {
  BASIN_BIAS_NONE,
  BASIN_BIAS_FIXED,
  BASIN_BIAS_LEARNED,
} BasinBias;

typedef struct {
  char *name;
  guint units;
  BasinRole role;
  BasinBias bias;
  double fixed_bias;
  double initial_activation; /* NAN: state 0 comes from the bias */
  GStrv labels;              /* NULL, or one per unit */
  guint columns;             /* 0: chosen by the viewer */
  GStrv positions;           /* NULL, or "x y" per unit, for a drawing of single links */
  guint layer;               /* in pictures, from 1; 0: chosen by the viewer */
} BasinPool;

typedef struct {
  guint pool, unit;
} BasinUnit;

static inline gboolean basin_unit_equal(BasinUnit a, BasinUnit b) {
  return a.pool == b.pool && a.unit == b.unit;
}

typedef enum {
  BASIN_LINKS_FULL,
  BASIN_LINKS_ONE_TO_ONE,
  BASIN_LINKS_SPARSE,
} BasinLinks;

typedef enum {
  BASIN_SIGN_ANY,
  BASIN_SIGN_POSITIVE,
  BASIN_SIGN_NEGATIVE,
} BasinSign;

typedef struct {
  guint from, to; /* pools */
  BasinLinks links;
  double share;         /* of sparse links that exist */
  double weight;        /* NAN: centred on 0 */
  double weight_range;  /* NAN: the model's, or none if `weight` is given */
  double learning_rate; /* NAN: the model's. 0 freezes the projection */
  BasinSign sign;
} BasinProjection;

typedef enum {
  BASIN_MEASURE_CROSS_ENTROPY,
  BASIN_MEASURE_SQUARED,
} BasinMeasure;

typedef enum {
  BASIN_ORDER_SEQUENTIAL,
  BASIN_ORDER_PERMUTED,
  BASIN_ORDER_SAMPLED, /* with replacement, by frequency */
} BasinOrder;

typedef struct {
  guint epochs;
  double learning_rate;
  double momentum;
  double weight_decay;
  double weight_range;
  BasinMeasure error;
  double error_margin;
  double error_criterion; /* stop when an epoch's `error` falls below this */
  BasinOrder order;
  guint update_every; /* patterns; 0 is once per epoch */
} BasinTraining;

typedef enum {
  BASIN_AVERAGING_NET_INPUT,
  BASIN_AVERAGING_ACTIVATION,
} BasinAveraging;

typedef struct {
  const BasinKind *kind;
  char *title;
  char *description; /* one sentence, or NULL */
  guint intervals;
  guint ticks_per_interval;
  BasinAveraging averaging;
  BasinTraining training;
  BasinPool *pools;
  guint n_pools;
  BasinProjection *projections;
  guint n_projections;
  GPtrArray *tasks; /* BasinTask, shared between copies */
} BasinModel;

/* No pools yet, and every option at its default. */
BasinModel *basin_model_new(const BasinKind *kind);
BasinModel *basin_model_copy(const BasinModel *model);
BasinModel *basin_model_ref(const BasinModel *model);
void basin_model_unref(BasinModel *model);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BasinModel, basin_model_unref)

/* These append an item with default options. The pointer lasts until the next append. */
BasinPool *basin_model_add_pool(BasinModel *model, const char *name, guint units, BasinRole role);
BasinProjection *basin_model_add_projection(BasinModel *model, guint from, guint to);

/* An index, or -1. */
int basin_model_find_pool(const BasinModel *model, const char *name);
int basin_model_find_projection(const BasinModel *model, guint from, guint to);

/* The number of the last state. */
guint basin_model_count_ticks(const BasinModel *model);
guint basin_model_count_units(const BasinModel *model);
/* Where a pool starts when all pools' units are laid end to end. */
guint basin_model_get_first_unit(const BasinModel *model, guint pool);
/* How many neighbouring units of a pool share one set of weights; usually 1. */
guint basin_model_get_group_size(const BasinModel *model, guint pool);
/* The senders or receivers that weights are stored for. */
guint basin_model_count_groups(const BasinModel *model, guint pool);
/* Senders times receivers, whether or not each link exists. */
gsize basin_model_count_cells(const BasinModel *model, guint projection);
double basin_model_get_learning_rate(const BasinModel *model, guint projection);

/* "from -> to" with a real arrow, for display. */
char *basin_model_dup_projection_name(const BasinModel *model, guint projection);
/* The unit's label, or the pool's name and the unit's number counted from 1. */
char *basin_pool_dup_label(const BasinPool *pool, guint unit);
/* By its label, or else by its number from 1; or -1. */
int basin_pool_find_unit(const BasinPool *pool, const char *text);
/* Whether every unit has a position that can be read. */
gboolean basin_pool_has_positions(const BasinPool *pool);
/* FALSE if it is not two numbers. The pool must list one for this unit. */
gboolean basin_pool_get_position(const BasinPool *pool, guint unit, double *x, double *y);

/* Derivatives grow with the ticks per interval, so this also rescales every learning rate to keep
 * the step that it gives. */
void basin_model_change_ticks_per_interval(BasinModel *model, guint ticks_per_interval);
gboolean basin_model_has_inout_pool(const BasinModel *model);
/* The model's options, with a learning rate and a weight range that shrink as a recurrent network
 * grows. One that must hold a pattern once its cue is gone gets half the rate and an error margin:
 * a step across a basin's edge makes a huge derivative, which can undo all that was learned. */
BasinTraining basin_model_propose_training(const BasinModel *model);
