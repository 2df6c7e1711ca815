#include "memory/basin-aligned.h"

#include <math.h>
#include <string.h>

#include "memory/basin-chunk.h"
#include "memory/basin-circuit.h"
#include "memory/basin-lif.h"
#include "memory/basin-symbols.h"
#include "numeric/basin-floats.h"

static guint count_symbols(const BasinModel *model) {
  return basin_model_count_groups(model, basin_memory_get_parts(model).hidden);
}

/* Scales the probes to unit length, and gives a row of similarities for each. */
static float **compare(const BasinChunk *chunk, guint count, float **probes) {
  const BasinModel *model = chunk->trace->model;
  for (guint i = 0; i < count; i++)
    basin_floats_normalise(model->pools[chunk->parts.cue].units, probes[i]);
  float **similarities = basin_float_rows_new(count, count_symbols(model));
  basin_symbols_compare(&chunk->run->network, count, (const float **)probes, similarities);
  return similarities;
}

static gboolean records_hidden(const BasinChunk *chunk, guint state) {
  return basin_trace_has_pool(chunk->trace, chunk->parts.hidden) &&
         basin_trace_has_state(chunk->trace, state);
}

static void record_hidden(const BasinChunk *chunk, guint pattern, guint state,
                          const float *net_inputs, const float *activations) {
  const guint index = chunk->first + pattern, pool = chunk->parts.hidden;
  basin_trace_put(chunk->trace, BASIN_FIELD_NET_INPUT, index, state, pool, net_inputs);
  basin_trace_put(chunk->trace, BASIN_FIELD_ACTIVATION, index, state, pool, activations);
  basin_chunk_record_none(chunk, pattern, state, pool);
}

static void pass_ideal(const BasinChunk *chunk, guint state, gconstpointer data) {
  const BasinModel *model = chunk->trace->model;
  const guint symbols = count_symbols(model);
  float **similarities = compare(chunk, chunk->count, chunk->cues);
  for (guint i = 0; i < chunk->count; i++) {
    float *row = similarities[i];
    basin_chunk_respond(chunk, i, state, chunk->parts.hidden, NULL, row);
    const guint nearest = chunk->leaders[i] = basin_floats_find_largest(symbols, row);
    const gboolean found = row[nearest] > 0;
    memset(chunk->outputs[i], 0, model->pools[chunk->parts.output].units * sizeof(float));
    if (found)
      basin_symbols_read_output(&chunk->run->network, nearest, chunk->outputs[i]);
    memset(row, 0, symbols * sizeof(float));
    row[nearest] = (float)found;
    basin_trace_put(chunk->trace, BASIN_FIELD_ACTIVATION, chunk->first + i, state,
                    chunk->parts.hidden, row);
  }
  basin_float_rows_free(similarities);
}

static void roll_ideal(const BasinChunk *chunk, gconstpointer data) {
  basin_chunk_roll(chunk, pass_ideal, data);
}

void basin_ideal_run(const BasinRun *run, BasinTrace *trace) {
  basin_chunks_run(run, trace, basin_symbols_count_batch(count_symbols(trace->model), run->threads),
                   roll_ideal, NULL);
}

static void record_circuit(const BasinChunk *chunk, guint pattern, guint state,
                           const BasinCircuit *circuit, const float *similarities,
                           const float *noise) {
  if (!records_hidden(chunk, state))
    return;
  const guint neurons = chunk->trace->model->pools[chunk->parts.hidden].units;
  g_autofree float *net_inputs = g_new(float, neurons);
  g_autofree float *rates = g_new(float, neurons);
  basin_circuit_read_neurons(circuit, similarities, noise, net_inputs, rates);
  record_hidden(chunk, pattern, state, net_inputs, rates);
}

static void pass_rates(const BasinChunk *chunk, guint state, gconstpointer layer) {
  float **similarities = compare(chunk, chunk->count, chunk->cues);
  for (guint i = 0; i < chunk->count && !g_cancellable_is_cancelled(chunk->run->cancellable); i++) {
    g_autoptr(BasinCircuit) circuit = basin_circuit_new(layer, similarities[i]);
    g_autofree float *noise = basin_chunk_dup_noise(chunk, i, state, chunk->parts.hidden);
    basin_circuit_settle(circuit, similarities[i], noise);
    chunk->leaders[i] = basin_circuit_read_output(circuit, chunk->outputs[i]);
    record_circuit(chunk, i, state, circuit, similarities[i], noise);
  }
  basin_float_rows_free(similarities);
}

static void roll_rates(const BasinChunk *chunk, gconstpointer layer) {
  basin_chunk_roll(chunk, pass_rates, layer);
}

void basin_cleanup_run(const BasinRun *run, BasinTrace *trace) {
  g_auto(BasinLayer) layer = basin_layer_prepare(&run->network, trace);
  basin_chunks_run(run, trace, basin_symbols_count_batch(layer.symbols, run->threads), roll_rates,
                   &layer);
}

/* Appends a pattern's cue each time that it changes, and notes which one holds at each tick. */
static void list_probes(const BasinChunk *chunk, guint pattern, GPtrArray *probes, guint *at_tick) {
  const gsize size = chunk->trace->model->pools[chunk->parts.cue].units * sizeof(float);
  for (guint tick = 0; tick < chunk->trace->ticks; tick++) {
    basin_chunk_take_cue(chunk, pattern, tick + 1);
    if (tick == 0 || memcmp(probes->pdata[probes->len - 1], chunk->cues[pattern], size) != 0)
      g_ptr_array_add(probes, g_memdup2(chunk->cues[pattern], size));
    at_tick[tick] = probes->len - 1;
  }
}

static void simulate(const BasinChunk *chunk, const BasinLayer *layer, guint pattern,
                     float *const *similarities, const guint *at_tick) {
  const BasinTrace *trace = chunk->trace;
  g_autofree float *peaks = g_new0(float, layer->symbols);
  for (guint probe = at_tick[0]; probe <= at_tick[trace->ticks - 1]; probe++)
    for (guint symbol = 0; symbol < layer->symbols; symbol++)
      peaks[symbol] = MAX(peaks[symbol], similarities[probe][symbol]);
  g_autoptr(BasinCircuit) circuit = basin_circuit_new(layer, peaks);

  const guint shown = basin_trace_has_pool(trace, chunk->parts.hidden) ? layer->symbols : 0;
  g_autofree float *arrived = g_new0(float, shown);
  const float share =
      (float)basin_synapse_get_share(basin_model_get_memory(trace->model)->input_synapse / 1e3);
  for (guint state = 1; state <= trace->ticks; state++) {
    if (g_cancellable_is_cancelled(chunk->run->cancellable))
      return;
    const float *now = similarities[at_tick[state - 1]];
    g_autofree float *noise = basin_chunk_dup_noise(chunk, pattern, state, chunk->parts.hidden);
    basin_circuit_spike(circuit, now, noise, state,
                        trace->spikes ? trace->spikes[chunk->first + pattern] : NULL);
    for (guint symbol = 0; symbol < shown; symbol++)
      arrived[symbol] += share * (now[symbol] - arrived[symbol]);
    record_circuit(chunk, pattern, state, circuit, arrived, noise);
    if (trace->errors || basin_trace_has_state(trace, state)) {
      chunk->leaders[pattern] = basin_circuit_read_output(circuit, chunk->outputs[pattern]);
      basin_chunk_give_output(chunk, pattern, state);
    }
  }
}

/* No cue depends on an output, so one product serves every tick of several patterns. */
static void run_spikes(const BasinChunk *chunk, gconstpointer data) {
  const BasinLayer *layer = data;
  const guint ticks = chunk->trace->ticks,
              batch = basin_symbols_count_batch(layer->symbols, chunk->run->threads);
  g_autofree guint *at_tick = g_new0(guint, (gsize)chunk->count * ticks);
  for (guint first = 0, end = 0; first < chunk->count; first = end) {
    g_autoptr(GPtrArray) probes = g_ptr_array_new_with_free_func(g_free);
    for (; end < chunk->count && probes->len < batch; end++)
      list_probes(chunk, end, probes, at_tick + (gsize)end * ticks);
    float **similarities = compare(chunk, probes->len, (float **)probes->pdata);
    for (guint i = first; i < end; i++)
      simulate(chunk, layer, i, similarities, at_tick + (gsize)i * ticks);
    basin_float_rows_free(similarities);
  }
}

void basin_spiking_run(const BasinRun *run, BasinTrace *trace) {
  g_auto(BasinLayer) layer = basin_layer_prepare(&run->network, trace);
  basin_chunks_run(run, trace, basin_symbols_count_batch(layer.symbols, run->threads), run_spikes,
                   &layer);
}
