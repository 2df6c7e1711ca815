/* A batch is cut into slabs, and a slab into one group of patterns per thread. Threads first share
 * the groups, whose passes are independent, and then the blocks of weights, whose sums are. */
#include "recurrent/basin-learner.h"

#include "numeric/basin-workers.h"
#include "recurrent/basin-derivative.h"
#include "recurrent/basin-passes.h"

/* Multiply-adds that a thread's share of a pass must have, to be worth handing over. */
#define SMALLEST_SHARE 4e6

typedef struct {
  BasinDerivative *derivative;
  guint index;
} Block;

typedef struct {
  BasinWiring *wiring;
  guint most_threads;
  double work_per_pattern;
  GPtrArray *derivatives;
  GArray *blocks;

  /* Sized for the first batch, and again for any larger. */
  guint planned_patterns, threads, capacity;
  GPtrArray *unfoldings, *flows; /* [group] */

  const BasinBatch *batch;
  guint first; /* the slab's first pattern */
  BasinSlab slab;
} Learner;

static void add_derivative(Learner *learner, BasinDerivative *derivative) {
  g_ptr_array_add(learner->derivatives, derivative);
  for (Block block = {derivative}; block.index < basin_derivative_count_blocks(derivative);
       block.index++)
    g_array_append_val(learner->blocks, block);
}

gpointer basin_learner_new(const BasinNetwork *network, const BasinPatternSet *patterns,
                           const BasinProgress *progress, guint threads) {
  const BasinModel *model = network->model;
  Learner *learner = g_new(Learner, 1);
  *learner = (Learner){
      .wiring = basin_wiring_new(network, BASIN_DELTAS_TO_LEARN),
      .most_threads = basin_workers_count(threads),
      .derivatives = g_ptr_array_new_with_free_func((GDestroyNotify)basin_derivative_free),
      .blocks = g_array_new(FALSE, FALSE, sizeof(Block)),
      .unfoldings = g_ptr_array_new_with_free_func((GDestroyNotify)basin_unfolding_free),
      .flows = g_ptr_array_new_with_free_func((GDestroyNotify)basin_flow_free),
  };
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
  g_ptr_array_unref(learner->flows);
  g_ptr_array_unref(learner->unfoldings);
  g_array_unref(learner->blocks);
  g_ptr_array_unref(learner->derivatives);
  basin_wiring_free(learner->wiring);
  g_free(learner);
}

static void plan(Learner *learner, guint n_patterns) {
  const guint ticks = basin_model_count_ticks(learner->wiring->model);
  const double shares = learner->work_per_pattern * n_patterns / SMALLEST_SHARE;
  learner->planned_patterns = n_patterns;
  learner->threads = (guint)CLAMP(shares, 1, learner->most_threads);
  learner->capacity =
      basin_unfolding_choose_capacity(learner->wiring, ticks, n_patterns, learner->threads, TRUE);

  const guint n_groups = MIN(learner->threads, n_patterns);
  g_ptr_array_set_size(learner->unfoldings, 0);
  g_ptr_array_set_size(learner->flows, 0);
  for (guint group = 0; group < n_groups; group++) {
    BasinUnfolding *unfolding =
        basin_unfolding_new(learner->wiring, ticks, learner->capacity, TRUE);
    g_ptr_array_add(learner->unfoldings, unfolding);
    g_ptr_array_add(learner->flows, basin_flow_new(unfolding, n_groups > 1 ? 1 : learner->threads));
  }
}

static void run_group(guint group, guint worker, gpointer data) {
  const Learner *learner = data;
  const BasinBatch *batch = learner->batch;
  const guint first = learner->first + group * learner->capacity;
  const BasinPass pass = {learner->unfoldings->pdata[group], learner->flows->pdata[group],
                          .errors = TRUE, .noise_draw = batch->noise_draw,
                          .cancellable = batch->cancellable};
  basin_unfolding_load(pass.unfolding, batch->patterns + first,
                       MIN(learner->capacity, batch->n_patterns - first));
  basin_pass_forward(&pass);
  basin_pass_backward(&pass);
}

static void gather_terms(guint index, guint worker, gpointer data) {
  const Learner *learner = data;
  basin_derivative_gather(learner->derivatives->pdata[index], &learner->slab);
}

static void sum_block(guint index, guint worker, gpointer data) {
  const Learner *learner = data;
  const Block *block = &g_array_index(learner->blocks, Block, index);
  basin_derivative_sum_block(block->derivative, &learner->slab, block->index);
}

static void add_errors(const BasinSlab *slab, BasinErrors *sum) {
  for (guint group = 0; group < slab->n_unfoldings; group++) {
    for (guint pattern = 0; pattern < slab->unfoldings[group]->n_patterns; pattern++) {
      const BasinErrors errors = basin_unfolding_sum_errors(slab->unfoldings[group], pattern);
      sum->squared += errors.squared;
      sum->cross_entropy += errors.cross_entropy;
    }
  }
}

gboolean basin_learner_update(gpointer data, const BasinBatch *batch, BasinErrors *errors) {
  Learner *learner = data;
  if (batch->n_patterns > learner->planned_patterns)
    plan(learner, batch->n_patterns);
  guint slab_patterns = 0;
  BasinErrors sum = *errors;

  learner->batch = batch;
  for (learner->first = 0; learner->first < batch->n_patterns; learner->first += slab_patterns) {
    const guint left = batch->n_patterns - learner->first;
    slab_patterns =
        learner->capacity * (basin_workers_are_held_up() ? 1 : learner->unfoldings->len);
    learner->slab = (BasinSlab){
        .unfoldings = (BasinUnfolding **)learner->unfoldings->pdata,
        .n_unfoldings = (MIN(left, slab_patterns) + learner->capacity - 1) / learner->capacity,
        .opens = learner->first == 0,
        .closes = left <= slab_patterns,
    };
    basin_workers_run(learner->threads, learner->slab.n_unfoldings, run_group, learner);
    if (g_cancellable_is_cancelled(batch->cancellable))
      return FALSE;
    add_errors(&learner->slab, &sum);
    basin_workers_run(learner->threads, learner->derivatives->len, gather_terms, learner);
    basin_workers_run(learner->threads, learner->blocks->len, sum_block, learner);
  }

  const BasinModel *model = learner->wiring->model;
  for (guint pool = 0; pool < model->n_pools; pool++)
    if (model->pools[pool].bias == BASIN_BIAS_LEARNED)
      basin_wiring_refresh_rest(learner->wiring, pool);
  *errors = sum;
  return TRUE;
}

void basin_learner_read(gconstpointer data, BasinWeights *weights, BasinProgress *progress) {
  const Learner *learner = data;
  const BasinModel *model = learner->wiring->model;
  progress->change = model->training.momentum != 0 ? basin_weights_new_zero(model) : NULL;
  for (guint i = 0; i < learner->derivatives->len; i++)
    basin_derivative_read(learner->derivatives->pdata[i], weights, progress->change);
}
