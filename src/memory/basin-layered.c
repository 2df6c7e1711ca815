#include "memory/basin-layered.h"

#include <math.h>

#include "memory/basin-chunk.h"
#include "memory/basin-lif.h"
#include "memory/basin-population.h"
#include "numeric/basin-floats.h"
#include "numeric/basin-matrix.h"

#define CHUNK_PATTERNS 48

typedef struct {
  BasinWeights *weights;      /* as damaged */
  double (*response)(double); /* of the hidden units; NULL if there are none */
  BasinMatrix encoders, decoders;
} Layers;

static void pass(const BasinChunk *chunk, guint state, gconstpointer data) {
  const Layers *layers = data;
  const BasinPoolWeights *pool = &layers->weights->pools[chunk->parts.hidden];
  float **hidden = chunk->cues;
  if (layers->response) {
    hidden = basin_float_rows_new(chunk->count, pool->units);
    basin_matrix_multiply(&layers->encoders, chunk->count, (const float **)chunk->cues, hidden, 1);
    for (guint i = 0; i < chunk->count; i++) {
      for (guint unit = 0; unit < pool->units; unit++)
        hidden[i][unit] += pool->bias[unit];
      basin_chunk_respond(chunk, i, state, chunk->parts.hidden, layers->response, hidden[i]);
    }
  }
  basin_matrix_multiply(&layers->decoders, chunk->count, (const float **)hidden, chunk->outputs, 1);
  if (layers->response)
    basin_float_rows_free(hidden);
}

/* Each pass is judged alone, so its deltas go back through that pass only. */
static void record_hidden_deltas(const BasinChunk *chunk, const Layers *layers, guint pattern,
                                 guint state) {
  const BasinMemoryParts *parts = &chunk->parts;
  const BasinProjectionWeights *v = &layers->weights->projections[parts->decoders];
  const float *e = basin_trace_get(chunk->trace, BASIN_FIELD_DELTA, pattern, state, parts->output);
  const float *h =
      basin_trace_get(chunk->trace, BASIN_FIELD_ACTIVATION, pattern, state, parts->hidden);
  if (!e || !h)
    return;
  const guint8 *ablated = layers->weights->pools[parts->hidden].ablated;
  g_autofree float *delta = g_new0(float, v->senders);
  for (guint j = 0; j < v->senders; j++)
    for (guint k = 0; k < v->receivers && !(ablated && ablated[j]); k++)
      delta[j] += (1 - h[j] * h[j]) * basin_projection_weights_get(v, j, k) * e[k];
  basin_trace_put(chunk->trace, BASIN_FIELD_DELTA, pattern, state, parts->hidden, delta);
}

static void roll(const BasinChunk *chunk, gconstpointer data) {
  basin_chunk_roll(chunk, pass, data);
  if (chunk->trace->model->kind != &basin_kind_mlp ||
      g_cancellable_is_cancelled(chunk->run->cancellable))
    return;
  for (guint i = 0; i < chunk->count; i++)
    for (guint state = 1; state <= chunk->trace->ticks; state++)
      record_hidden_deltas(chunk, data, chunk->first + i, state);
}

static BasinMatrix pack(const BasinProjectionWeights *projection) {
  return basin_matrix_pack(projection->senders, projection->receivers, projection->values);
}

void basin_layered_run(const BasinRun *run, BasinTrace *trace) {
  const BasinModel *model = run->network.model;
  const BasinMemoryParts parts = basin_memory_get_parts(model);
  Layers layers = {basin_damage_apply(run->network.damage, model, run->network.weights)};
  layers.decoders = pack(&layers.weights->projections[parts.decoders]);
  if (model->kind != &basin_kind_linear) {
    layers.response = model->kind == &basin_kind_mlp ? tanh : basin_lif_rate;
    layers.encoders = pack(&layers.weights->projections[parts.encoders]);
  }
  basin_chunks_run(run, trace, CHUNK_PATTERNS, roll, &layers);
  basin_matrix_clear(&layers.encoders);
  basin_matrix_clear(&layers.decoders);
  basin_weights_unref(layers.weights);
}

BasinMlp *basin_mlp_new_from_weights(const BasinModel *model, const BasinWeights *weights) {
  const BasinMemoryParts parts = basin_memory_get_parts(model);
  BasinMlp *mlp = basin_mlp_new(model->pools[parts.cue].units, model->pools[parts.hidden].units,
                                model->pools[parts.output].units);
  if (weights) {
    basin_array_load_floats(weights->projections[parts.encoders].values, &mlp->w);
    basin_array_load_floats(weights->pools[parts.hidden].bias, &mlp->b);
    basin_array_load_floats(weights->projections[parts.decoders].values, &mlp->v);
    basin_array_load_floats(weights->pools[parts.output].bias, &mlp->c);
  }
  return mlp;
}

void basin_mlp_store(const BasinMlp *mlp, const BasinModel *model, BasinWeights *weights) {
  const BasinMemoryParts parts = basin_memory_get_parts(model);
  basin_array_store_floats(&mlp->w, weights->projections[parts.encoders].values);
  basin_array_store_floats(&mlp->b, weights->pools[parts.hidden].bias);
  basin_array_store_floats(&mlp->v, weights->projections[parts.decoders].values);
  basin_array_store_floats(&mlp->c, weights->pools[parts.output].bias);
}

BasinWeights *basin_linear_draw_weights(const BasinModel *model, guint64 seed) {
  return basin_weights_new_zero(model);
}

BasinWeights *basin_mlp_draw_weights(const BasinModel *model, guint64 seed) {
  BasinRandom random = {basin_key_mix_text(seed, "weights")};
  g_autoptr(BasinMlp) mlp = basin_mlp_new_from_weights(model, NULL);
  if (mlp->w.rows == 1)
    basin_mlp_draw_along_line(mlp, 3, &random);
  else
    basin_mlp_draw(mlp, &random);
  BasinWeights *weights = basin_weights_new_zero(model);
  basin_mlp_store(mlp, model, weights);
  return weights;
}

BasinWeights *basin_nef_draw_weights(const BasinModel *model, guint64 seed) {
  const BasinMemoryParts parts = basin_memory_get_parts(model);
  BasinRandom random = {basin_key_mix_text(seed, "weights")};
  g_auto(BasinPopulation) population =
      basin_population_draw(BASIN_NEURON_LIF, model->pools[parts.hidden].units,
                            model->pools[parts.cue].units, basin_nef_get_radius(model), &random);
  BasinWeights *weights = basin_weights_new_zero(model);
  basin_array_store_floats(population.weights, weights->projections[parts.encoders].values);
  basin_array_store_floats(population.bias, weights->pools[parts.hidden].bias);
  return weights;
}

double basin_nef_get_radius(const BasinModel *model) {
  const double radius = basin_model_get_memory(model)->radius;
  return isnan(radius) ? sqrt(model->pools[basin_memory_get_parts(model).cue].units) : radius;
}
