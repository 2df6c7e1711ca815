#include "memory/basin-chunk.h"

#include <math.h>
#include <string.h>

#include "memory/basin-symbols.h"
#include "numeric/basin-floats.h"
#include "numeric/basin-kernels.h"
#include "numeric/basin-random.h"
#include "numeric/basin-workers.h"

/* A linear memory that rolls away stops here, short of infinity. */
#define FARTHEST 1e9f

static guint count_units(const BasinChunk *chunk, guint pool) {
  return chunk->trace->model->pools[pool].units;
}

static void record(const BasinChunk *chunk, BasinField field, guint pattern, guint state,
                   guint pool, const float *values) {
  basin_trace_put(chunk->trace, field, chunk->first + pattern, state, pool, values);
}

void basin_chunk_record_none(const BasinChunk *chunk, guint pattern, guint state, guint pool) {
  for (BasinField field = BASIN_FIELD_CLAMP; field < BASIN_N_FIELDS; field++)
    record(chunk, field, pattern, state, pool, NULL);
}

/* The values that hold during the tick that ends at `state`, in the scratch row; NULL if none. */
static const float *read_events(const BasinChunk *chunk, guint pattern, BasinEventKind kind,
                                guint pool, guint state) {
  const BasinPattern *source = chunk->run->patterns[chunk->first + pattern];
  const float *values = NULL;
  for (guint i = 0; i < source->n_events; i++) {
    BasinEvent event = source->events[i];
    if (event.kind != kind || event.pool != pool)
      continue;
    event.trailing = TRUE;
    const BasinPeriod period = basin_event_get_period(
        &event, chunk->trace->model->ticks_per_interval, chunk->trace->ticks);
    if (state < period.first || state >= period.end)
      continue;
    const gboolean merges = values && kind == BASIN_EVENT_HARD;
    for (guint unit = 0; merges && unit < event.units; unit++)
      chunk->scratch[unit] = isnan(event.values[unit]) ? values[unit] : event.values[unit];
    values = merges ? chunk->scratch : event.values;
  }
  return values;
}

float *basin_chunk_dup_noise(const BasinChunk *chunk, guint pattern, guint state, guint pool) {
  const BasinRun *run = chunk->run;
  const BasinPoolNoise noise =
      basin_damage_get_noise(run->network.damage, run->network.model, pool);
  if (noise.deviation == 0 || state == 0)
    return NULL;
  const guint64 key = basin_key_mix(basin_key_mix(noise.key, run->noise_draw),
                                    run->patterns[chunk->first + pattern]->number);
  const guint units = count_units(chunk, pool);
  float *draws = g_new(float, units);
  basin_kernels_get()->gaussians(basin_key_mix(key, state), 0, units, draws);
  for (guint unit = 0; unit < units; unit++)
    draws[unit] *= (float)noise.deviation;
  return draws;
}

void basin_chunk_respond(const BasinChunk *chunk, guint pattern, guint state, guint pool,
                         double (*response)(double), float *values) {
  const guint units = count_units(chunk, pool);
  g_autofree float *noise = basin_chunk_dup_noise(chunk, pattern, state, pool);
  for (guint unit = 0; noise && unit < units; unit++)
    values[unit] += noise[unit];
  record(chunk, BASIN_FIELD_NET_INPUT, pattern, state, pool, values);
  for (guint unit = 0; response && unit < units; unit++)
    values[unit] = (float)response(values[unit]);
  const guint8 *ablated = basin_trace_get_ablated(chunk->trace, pool);
  for (const guint8 *hit = ablated; (hit = memchr(hit, 1, ablated + units - hit)); hit++)
    values[hit - ablated] = 0;
  record(chunk, BASIN_FIELD_ACTIVATION, pattern, state, pool, values);
  basin_chunk_record_none(chunk, pattern, state, pool);
}

void basin_chunk_take_cue(const BasinChunk *chunk, guint pattern, guint state) {
  const BasinModel *model = chunk->trace->model;
  const guint pool = chunk->parts.cue, units = count_units(chunk, pool);
  const gboolean rolls = !model->kind->spikes && units == count_units(chunk, chunk->parts.output);
  /* An output of another size cannot be fed back, so the first cue stays. */
  const guint tick = rolls || model->kind->spikes ? MAX(state, 1) : 1;
  float *cue = chunk->cues[pattern];
  if (tick > 1 && rolls)
    memcpy(cue, chunk->outputs[pattern], units * sizeof(float));
  else if (tick == 1 && chunk->run->start)
    memcpy(cue,
           chunk->run->start + (gsize)(chunk->first + pattern) * basin_model_count_units(model) +
               basin_model_get_first_unit(model, pool),
           units * sizeof(float));
  else
    memset(cue, 0, units * sizeof(float));

  const float *soft = read_events(chunk, pattern, BASIN_EVENT_SOFT, pool, tick);
  const float *hard = read_events(chunk, pattern, BASIN_EVENT_HARD, pool, tick);
  for (guint unit = 0; soft && unit < units; unit++)
    cue[unit] += isnan(soft[unit]) ? 0 : soft[unit];
  for (guint unit = 0; hard && unit < units; unit++)
    cue[unit] = isnan(hard[unit]) ? cue[unit] : hard[unit];
  basin_chunk_respond(chunk, pattern, state, pool, NULL, cue);
  record(chunk, BASIN_FIELD_SOFT_INPUT, pattern, state, pool, soft);
  record(chunk, BASIN_FIELD_CLAMP, pattern, state, pool, hard);
}

static void record_recall(const BasinChunk *chunk, guint pattern, guint state) {
  const BasinNetwork intact = {chunk->run->network.model, chunk->run->network.weights};
  BasinRecall *recall = basin_trace_get_recall(chunk->trace, chunk->first + pattern, state);
  if (!recall)
    return;
  basin_symbols_read_output(&intact, chunk->leaders[pattern], chunk->scratch);
  *recall = (BasinRecall){chunk->leaders[pattern],
                          (float)basin_floats_cosine(count_units(chunk, chunk->parts.output),
                                                     chunk->outputs[pattern], chunk->scratch)};
}

void basin_chunk_give_output(const BasinChunk *chunk, guint pattern, guint state) {
  const guint pool = chunk->parts.output, units = count_units(chunk, pool);
  float *output = chunk->outputs[pattern];
  for (guint unit = 0; unit < units; unit++)
    output[unit] = CLAMP(output[unit] + chunk->output_bias[unit], -FARTHEST, FARTHEST);
  basin_chunk_respond(chunk, pattern, state, pool, NULL, output);

  record_recall(chunk, pattern, state);

  const float *target = read_events(chunk, pattern, BASIN_EVENT_TARGET, pool, state);
  record(chunk, BASIN_FIELD_TARGET, pattern, state, pool, target);
  if (!target || !(chunk->trace->errors || chunk->trace->fields[BASIN_FIELD_DELTA]))
    return;
  double squared = 0;
  for (guint unit = 0; unit < units; unit++) {
    chunk->scratch[unit] = isnan(target[unit]) ? 0 : target[unit] - output[unit];
    squared += (double)chunk->scratch[unit] * chunk->scratch[unit];
  }
  record(chunk, BASIN_FIELD_DELTA, pattern, state, pool, chunk->scratch);
  if (chunk->trace->errors) {
    /* The mean over passes, so that it can be set beside the one pass that training judges. */
    BasinErrors *errors = &chunk->trace->errors[chunk->first + pattern];
    errors->squared += (squared - errors->squared) / ++chunk->judged[pattern];
  }
}

void basin_chunk_roll(const BasinChunk *chunk, BasinChunkPass pass, gconstpointer data) {
  for (guint state = 1; state <= chunk->trace->ticks; state++) {
    if (g_cancellable_is_cancelled(chunk->run->cancellable))
      return;
    for (guint i = 0; i < chunk->count; i++)
      basin_chunk_take_cue(chunk, i, state);
    pass(chunk, state, data);
    for (guint i = 0; i < chunk->count; i++)
      basin_chunk_give_output(chunk, i, state);
  }
}

typedef struct {
  BasinChunk shared;
  guint size;
  BasinChunkJob job;
  gconstpointer data;
} Work;

static void start_pattern(const BasinChunk *chunk, guint pattern) {
  if (chunk->trace->errors)
    chunk->trace->errors[chunk->first + pattern].cross_entropy = NAN;
  for (guint pool = 0; pool < chunk->trace->model->n_pools; pool++) {
    if (!basin_trace_has_state(chunk->trace, 0) || !basin_trace_has_pool(chunk->trace, pool))
      continue;
    g_autofree float *rest = g_new0(float, count_units(chunk, pool));
    basin_chunk_respond(chunk, pattern, 0, pool, NULL, rest);
  }
  basin_chunk_take_cue(chunk, pattern, 0);
}

static void run_chunk(guint index, guint worker, gpointer data) {
  const Work *work = data;
  BasinChunk chunk = work->shared;
  if (g_cancellable_is_cancelled(chunk.run->cancellable))
    return;
  const guint cue = count_units(&chunk, chunk.parts.cue);
  const guint output = count_units(&chunk, chunk.parts.output);
  chunk.first = index * work->size;
  chunk.count = MIN(work->size, chunk.run->n_patterns - chunk.first);
  chunk.cues = basin_float_rows_new(chunk.count, cue);
  chunk.outputs = basin_float_rows_new(chunk.count, output);
  g_autofree float *scratch = chunk.scratch = g_new0(float, MAX(cue, output));
  g_autofree guint *leaders = chunk.leaders = g_new0(guint, chunk.count);
  g_autofree guint *judged = chunk.judged = g_new0(guint, chunk.count);
  for (guint i = 0; i < chunk.count; i++)
    start_pattern(&chunk, i);
  work->job(&chunk, work->data);
  basin_float_rows_free(chunk.cues);
  basin_float_rows_free(chunk.outputs);
}

void basin_chunks_run(const BasinRun *run, BasinTrace *trace, guint most, BasinChunkJob job,
                      gconstpointer data) {
  const BasinNetwork *network = &run->network;
  const BasinMemoryParts parts = basin_memory_get_parts(network->model);
  const BasinPoolWeights *output = &network->weights->pools[parts.output];
  g_autofree float *bias = g_memdup2(output->bias, output->units * sizeof(float));
  basin_damage_apply_to_bias(network->damage, network->model, parts.output, bias);

  if (network->model->kind->dup_symbol_name &&
      basin_model_get_memory(network->model)->symbols == BASIN_SYMBOLS_RANDOM)
    trace->recalls = g_new0(BasinRecall, (gsize)run->n_patterns * trace->n_states);
  const guint threads = basin_workers_count(run->threads);
  const guint size = CLAMP((run->n_patterns + threads - 1) / threads, 1, MAX(most, 1));
  Work work = {{run, trace, parts, .output_bias = bias}, size, job, data};
  basin_workers_run(threads, (run->n_patterns + size - 1) / size, run_chunk, &work);
}
