/* A batch is cut into groups of patterns, whose passes are independent. The thread that ran a group
 * also adds it to the derivatives, block by block behind the group before, so that states never
 * move between cores and every sum keeps one order. A batch of one group shares its products
 * instead. */
#include "recurrent/basin-learner.h"

#include "numeric/basin-workers.h"
#include "recurrent/basin-derivative.h"
#include "recurrent/basin-passes.h"

/* Multiply-adds that a thread's share of a pass must have, to be worth handing over. */
#define SMALLEST_SHARE 2e6

/* Where one thread works on a group. */
typedef struct {
  BasinUnfolding *unfolding;
  BasinFlow *flow;
  GPtrArray *addends; /* [derivative] */
} Desk;

typedef struct {
  BasinWiring *wiring;
  guint most_threads;
  double work_per_pattern;
  GPtrArray *derivatives;
  guint n_blocks;

  /* Sized for the first batch, and again for any larger. */
  guint planned_patterns, threads, capacity;
  GArray *desks; /* [worker] */

  const BasinBatch *batch;
  guint n_groups;
  BasinErrors errors;
  GArray *turns; /* for gathering, and then for each block */
} Learner;

static void clear_desk(gpointer data) {
  const Desk *desk = data;
  g_ptr_array_unref(desk->addends);
  basin_flow_free(desk->flow);
  basin_unfolding_free(desk->unfolding);
}

static void add_derivative(Learner *learner, BasinDerivative *derivative) {
  learner->n_blocks += basin_derivative_count_blocks(derivative);
  g_ptr_array_add(learner->derivatives, derivative);
}

gpointer basin_learner_new(const BasinNetwork *network, const BasinPatternSet *patterns,
                           const BasinProgress *progress, guint threads) {
  const BasinModel *model = network->model;
  Learner *learner = g_new(Learner, 1);
  *learner = (Learner){
      .wiring = basin_wiring_new(network, BASIN_DELTAS_TO_LEARN),
      .most_threads = basin_workers_count(threads),
      .derivatives = g_ptr_array_new_with_free_func((GDestroyNotify)basin_derivative_free),
      .desks = g_array_new(FALSE, FALSE, sizeof(Desk)),
      .turns = g_array_new(FALSE, TRUE, sizeof(gint)),
  };
  g_array_set_clear_func(learner->desks, clear_desk);
  for (guint i = 0; i < model->n_projections; i++) {
    learner->work_per_pattern +=
        (double)basin_model_count_cells(model, i) * basin_model_count_ticks(model);
    if (basin_model_get_learning_rate(model, i) != 0)
      add_derivative(learner, basin_derivative_new_for_links(learner->wiring, i, network->weights,
                                                             progress->change));
  }
  for (guint pool = 0; pool < model->n_pools; pool++)
    if (model->pools[pool].bias == BASIN_BIAS_LEARNED && model->training.learning_rate != 0)
      add_derivative(learner,
                     basin_derivative_new_for_bias(learner->wiring, pool, progress->change));
  return learner;
}

void basin_learner_free(gpointer data) {
  Learner *learner = data;
  g_array_unref(learner->turns);
  g_array_unref(learner->desks);
  g_ptr_array_unref(learner->derivatives);
  basin_wiring_free(learner->wiring);
  g_free(learner);
}

static guint count_groups(const Learner *learner, guint n_patterns) {
  return (n_patterns + learner->capacity - 1) / learner->capacity;
}

static void plan(Learner *learner, guint n_patterns) {
  const guint ticks = basin_model_count_ticks(learner->wiring->model);
  const double shares = learner->work_per_pattern * n_patterns / SMALLEST_SHARE;
  learner->planned_patterns = n_patterns;
  learner->threads = (guint)CLAMP(shares, 1, learner->most_threads);
  learner->capacity =
      basin_unfolding_choose_capacity(learner->wiring, ticks, n_patterns, learner->threads, TRUE);

  const guint n_desks = MIN(learner->threads, count_groups(learner, n_patterns));
  g_array_set_size(learner->desks, 0);
  for (guint i = 0; i < n_desks; i++) {
    Desk desk = {basin_unfolding_new(learner->wiring, ticks, learner->capacity, TRUE)};
    desk.flow = basin_flow_new(desk.unfolding, n_desks > 1 ? 1 : learner->threads);
    desk.addends = g_ptr_array_new_with_free_func((GDestroyNotify)basin_addends_free);
    for (guint j = 0; j < learner->derivatives->len; j++)
      g_ptr_array_add(desk.addends,
                      basin_addends_new(learner->derivatives->pdata[j], desk.unfolding));
    g_array_append_val(learner->desks, desk);
  }
}

static gboolean is_cancelled(const Learner *learner) {
  return g_cancellable_is_cancelled(learner->batch->cancellable);
}

static void run_passes(const Learner *learner, const Desk *desk, guint group) {
  const BasinBatch *batch = learner->batch;
  const guint first = group * learner->capacity;
  const BasinPass pass = {desk->unfolding, desk->flow, .errors = TRUE,
                          .noise_draw = batch->noise_draw, .cancellable = batch->cancellable};
  basin_unfolding_load(pass.unfolding, batch->patterns + first,
                       MIN(learner->capacity, batch->n_patterns - first));
  basin_pass_forward(&pass);
  basin_pass_backward(&pass);
}

static void gather(Learner *learner, const Desk *desk, guint group) {
  for (guint pattern = 0; pattern < desk->unfolding->n_patterns; pattern++) {
    const BasinErrors errors = basin_unfolding_sum_errors(desk->unfolding, pattern);
    learner->errors.squared += errors.squared;
    learner->errors.cross_entropy += errors.cross_entropy;
  }
  for (guint i = 0; i < desk->addends->len; i++)
    basin_addends_gather(desk->addends->pdata[i], group == 0, group + 1 == learner->n_groups);
}

static void sum(const Learner *learner, const Desk *desk, guint group, gint *turn) {
  for (guint i = 0; i < learner->derivatives->len; i++) {
    const guint n_blocks = basin_derivative_count_blocks(learner->derivatives->pdata[i]);
    for (guint block = 0; block < n_blocks; block++, turn++) {
      basin_workers_await_turn(turn, group);
      if (!is_cancelled(learner))
        basin_addends_sum_block(desk->addends->pdata[i], block);
      basin_workers_pass_turn(turn);
    }
  }
}

static void learn_group(guint group, guint worker, gpointer data) {
  Learner *learner = data;
  const Desk *desk = &g_array_index(learner->desks, Desk, worker);
  gint *turns = &g_array_index(learner->turns, gint, 0);
  if (!is_cancelled(learner))
    run_passes(learner, desk, group);

  basin_workers_await_turn(turns, group);
  if (!is_cancelled(learner))
    gather(learner, desk, group);
  basin_workers_pass_turn(turns);
  if (learner->n_groups > 1)
    sum(learner, desk, group, turns + 1);
}

/* Shares are cut as a product's are, so that a thread updates the weights that it reads. */
static void update_share(guint share, guint worker, gpointer data) {
  const Learner *learner = data;
  const GPtrArray *addends = g_array_index(learner->desks, Desk, 0).addends;
  for (guint i = 0; i < learner->derivatives->len; i++) {
    BasinDerivative *derivative = learner->derivatives->pdata[i];
    const guint n_blocks = basin_derivative_count_blocks(derivative);
    const guint end = (share + 1) * n_blocks / learner->threads;
    for (guint block = share * n_blocks / learner->threads; block < end; block++) {
      if (learner->n_groups > 1)
        basin_derivative_update_block(derivative, block);
      else
        basin_addends_update_block(addends->pdata[i], block);
    }
  }
}

gboolean basin_learner_update(gpointer data, const BasinBatch *batch, BasinErrors *errors) {
  Learner *learner = data;
  if (batch->n_patterns > learner->planned_patterns)
    plan(learner, batch->n_patterns);
  learner->batch = batch;
  learner->n_groups = count_groups(learner, batch->n_patterns);
  learner->errors = *errors;
  g_array_set_size(learner->turns, 0);
  g_array_set_size(learner->turns, 1 + learner->n_blocks);

  basin_workers_run(learner->desks->len, learner->n_groups, learn_group, learner);
  if (is_cancelled(learner))
    return FALSE;
  basin_workers_run(learner->threads, learner->threads, update_share, learner);

  const BasinModel *model = learner->wiring->model;
  for (guint pool = 0; pool < model->n_pools; pool++)
    if (model->pools[pool].bias == BASIN_BIAS_LEARNED)
      basin_wiring_refresh_rest(learner->wiring, pool);
  *errors = learner->errors;
  return TRUE;
}

void basin_learner_read(gconstpointer data, BasinWeights *weights, BasinProgress *progress) {
  const Learner *learner = data;
  const BasinModel *model = learner->wiring->model;
  progress->change = model->training.momentum != 0 ? basin_weights_new_zero(model) : NULL;
  for (guint i = 0; i < learner->derivatives->len; i++)
    basin_derivative_read(learner->derivatives->pdata[i], weights, progress->change);
}
