#include "recurrent/basin-derivative.h"

#include <math.h>
#include <string.h>

#include "numeric/basin-kernels.h"

/* Biases are weights from one unit that is always on. */
static const float always_on[BASIN_PADDING] = {1};

struct BasinDerivative {
  BasinWiring *wiring;
  int projection; /* -1 for biases */
  guint receiver;
  BasinUpdateRule rule;

  /* Of one shape. All but the weights are made only if needed. */
  BasinMatrix *weights;
  BasinMatrix biases, present, change, wed;

  float *at_rest; /* the batch's deltas that meet the sender's resting state */
};

struct BasinAddends {
  BasinDerivative *derivative;
  const BasinUnfolding *unfolding;
  gboolean opens;
  const float **activations, **deltas;
  gsize n_terms;
  const float **repeats; /* deltas waiting to be added */
  GPtrArray *added;      /* rows for such sums, reused by each group */
  guint n_added;
};

static BasinDerivative *new_derivative(BasinWiring *wiring, int projection, guint receiver,
                                       double learning_rate) {
  const BasinTraining *training = &wiring->model->training;
  BasinDerivative *derivative = g_new(BasinDerivative, 1);
  *derivative = (BasinDerivative){
      .wiring = wiring,
      .projection = projection,
      .receiver = receiver,
      .rule = {(float)learning_rate, (float)training->weight_decay, (float)training->momentum,
               -INFINITY, INFINITY},
      .at_rest = basin_floats_new(wiring->pools[receiver].padded),
  };
  return derivative;
}

static BasinMatrix pack_like(const BasinMatrix *shape, const float *values) {
  return basin_matrix_pack(shape->rows, shape->columns, values);
}

BasinDerivative *basin_derivative_new_for_links(BasinWiring *wiring, guint projection,
                                                const BasinWeights *weights,
                                                const BasinWeights *change) {
  const BasinModel *model = wiring->model;
  const BasinProjection *shape = &model->projections[projection];
  BasinDerivative *derivative = new_derivative(wiring, (int)projection, shape->to,
                                               basin_model_get_learning_rate(model, projection));
  derivative->weights = &wiring->matrices[BASIN_FORWARD][projection];
  derivative->rule.lowest = shape->sign == BASIN_SIGN_POSITIVE ? 0 : -INFINITY;
  derivative->rule.highest = shape->sign == BASIN_SIGN_NEGATIVE ? 0 : INFINITY;
  if (model->training.momentum != 0)
    derivative->change =
        pack_like(derivative->weights, change ? change->projections[projection].values : NULL);

  const guint8 *present = weights->projections[projection].present;
  if (present) {
    const gsize cells = basin_model_count_cells(model, projection);
    g_autofree float *factors = g_new(float, cells);
    for (gsize i = 0; i < cells; i++)
      factors[i] = present[i];
    derivative->present = pack_like(derivative->weights, factors);
  }
  return derivative;
}

BasinDerivative *basin_derivative_new_for_bias(BasinWiring *wiring, guint pool,
                                               const BasinWeights *change) {
  const BasinTraining *training = &wiring->model->training;
  BasinDerivative *derivative = new_derivative(wiring, -1, pool, training->learning_rate);
  derivative->biases = basin_matrix_pack(1, wiring->pools[pool].units, wiring->pools[pool].bias);
  derivative->weights = &derivative->biases;
  if (training->momentum != 0)
    derivative->change = pack_like(derivative->weights, change ? change->pools[pool].bias : NULL);
  return derivative;
}

void basin_derivative_free(BasinDerivative *derivative) {
  basin_matrix_clear(&derivative->biases);
  basin_matrix_clear(&derivative->present);
  basin_matrix_clear(&derivative->change);
  basin_matrix_clear(&derivative->wed);
  g_aligned_free(derivative->at_rest);
  g_free(derivative);
}

static gsize get_padded(const BasinDerivative *derivative) {
  return derivative->wiring->pools[derivative->receiver].padded;
}

static guint get_sender(const BasinDerivative *derivative) {
  return derivative->wiring->model->projections[derivative->projection].from;
}

static const float *get_rest(const BasinDerivative *derivative) {
  if (derivative->projection < 0)
    return always_on;
  return derivative->wiring->pools[get_sender(derivative)].rest_activation;
}

BasinAddends *basin_addends_new(BasinDerivative *derivative, const BasinUnfolding *unfolding) {
  const gsize most_terms = (gsize)unfolding->capacity * unfolding->ticks + 1;
  BasinAddends *addends = g_new(BasinAddends, 1);
  *addends = (BasinAddends){
      .derivative = derivative,
      .unfolding = unfolding,
      .activations = g_new(const float *, most_terms),
      .deltas = g_new(const float *, most_terms),
      .repeats = g_new(const float *, unfolding->ticks),
      .added = g_ptr_array_new_with_free_func(g_aligned_free),
  };
  return addends;
}

void basin_addends_free(BasinAddends *addends) {
  g_free(addends->activations);
  g_free(addends->deltas);
  g_free(addends->repeats);
  g_ptr_array_unref(addends->added);
  g_free(addends);
}

static void add_term(BasinAddends *addends, const float *activation, const float *delta) {
  addends->activations[addends->n_terms] = activation;
  addends->deltas[addends->n_terms++] = delta;
}

static void add_repeats(BasinAddends *addends, const float *activation, guint count) {
  const gsize padded = get_padded(addends->derivative);
  float *sum = addends->derivative->at_rest;
  if (activation != get_rest(addends->derivative)) {
    if (addends->n_added == addends->added->len)
      g_ptr_array_add(addends->added, basin_floats_new(padded));
    sum = memset(addends->added->pdata[addends->n_added++], 0, padded * sizeof(float));
    add_term(addends, activation, sum);
  }
  basin_kernels_get()->add_rows(padded, addends->repeats, count, sum);
}

static void gather_pattern(BasinAddends *addends, guint pattern) {
  const BasinDerivative *derivative = addends->derivative;
  const BasinUnfolding *unfolding = addends->unfolding;
  const gsize apart = unfolding->capacity;
  const BasinSlice *receiver =
      basin_unfolding_get_slices(unfolding, derivative->receiver, 0) + pattern;
  const BasinSlice *sender =
      derivative->projection < 0
          ? NULL
          : basin_unfolding_get_slices(unfolding, get_sender(derivative), 0) + pattern;
  const float *rest = get_rest(derivative), *repeated = NULL;
  guint n_repeats = 0;
  for (guint t = 1; t <= unfolding->ticks; t++) {
    const float *delta = receiver[t * apart].sent[BASIN_BACKWARD];
    if (!delta)
      continue;
    const float *activation = sender ? sender[(t - 1) * apart].sent[BASIN_FORWARD] : rest;
    if (activation != repeated && n_repeats > 0) {
      add_repeats(addends, repeated, n_repeats);
      n_repeats = 0;
    }
    if (!sender || activation == rest || sender[(t - 1) * apart].held) {
      repeated = activation;
      addends->repeats[n_repeats++] = delta;
    } else {
      add_term(addends, activation, delta);
    }
  }
  if (n_repeats > 0)
    add_repeats(addends, repeated, n_repeats);
}

void basin_addends_gather(BasinAddends *addends, gboolean opens, gboolean closes) {
  BasinDerivative *derivative = addends->derivative;
  if (!closes && !derivative->wed.data)
    derivative->wed = pack_like(derivative->weights, NULL);
  if (opens)
    memset(derivative->at_rest, 0, get_padded(derivative) * sizeof(float));

  addends->opens = opens;
  addends->n_terms = addends->n_added = 0;
  for (guint pattern = 0; pattern < addends->unfolding->n_patterns; pattern++)
    gather_pattern(addends, pattern);
  if (closes)
    add_term(addends, get_rest(derivative), derivative->at_rest);
}

guint basin_derivative_count_blocks(const BasinDerivative *derivative) {
  return basin_matrix_count_blocks(derivative->weights);
}

static float *get_block_data(const BasinMatrix *matrix, const BasinBlock *block) {
  return matrix->data ? matrix->data + block->offset : NULL;
}

static void update(BasinDerivative *derivative, const BasinBlock *block, const float *wed) {
  const BasinWiring *wiring = derivative->wiring;
  float *weights = get_block_data(derivative->weights, block);
  wiring->equations->update(&derivative->rule, block->length, wed,
                            get_block_data(&derivative->present, block),
                            get_block_data(&derivative->change, block), weights);
  if (derivative->projection < 0) {
    memcpy(wiring->pools[derivative->receiver].bias + block->first_column, weights,
           block->columns * sizeof(float));
  } else {
    BasinMatrix *transpose = &wiring->matrices[BASIN_BACKWARD][derivative->projection];
    if (transpose->data)
      basin_block_mirror(block, derivative->weights, transpose);
  }
}

static void sum(const BasinAddends *addends, const BasinBlock *block, float *wed) {
  basin_block_sum_outer(block, addends->n_terms, addends->activations, addends->deltas,
                        !addends->opens, wed);
}

void basin_addends_sum_block(const BasinAddends *addends, guint index) {
  const BasinBlock block = basin_matrix_get_block(addends->derivative->weights, index);
  sum(addends, &block, get_block_data(&addends->derivative->wed, &block));
}

void basin_derivative_update_block(BasinDerivative *derivative, guint index) {
  const BasinBlock block = basin_matrix_get_block(derivative->weights, index);
  update(derivative, &block, get_block_data(&derivative->wed, &block));
}

void basin_addends_update_block(const BasinAddends *addends, guint index) {
  const BasinBlock block = basin_matrix_get_block(addends->derivative->weights, index);
  _Alignas(64) float wed[BASIN_LONGEST_BLOCK];
  sum(addends, &block, wed);
  update(addends->derivative, &block, wed);
}

static float *get_values(const BasinDerivative *derivative, const BasinWeights *weights) {
  return derivative->projection < 0 ? weights->pools[derivative->receiver].bias
                                    : weights->projections[derivative->projection].values;
}

void basin_derivative_read(const BasinDerivative *derivative, BasinWeights *weights,
                           BasinWeights *change) {
  basin_matrix_unpack(derivative->weights, get_values(derivative, weights));
  if (change)
    basin_matrix_unpack(&derivative->change, get_values(derivative, change));
}
