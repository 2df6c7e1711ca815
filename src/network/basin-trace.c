#include "network/basin-trace.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "network/basin-error.h"
#include "network/basin-kind.h"
#include "numeric/basin-floats.h"

#define LARGEST_TRACE_BYTES 4e9

static guint get_row(const BasinTrace *trace, guint state) {
  const guint per_interval = trace->model->ticks_per_interval;
  if (trace->every == BASIN_EVERY_TICK)
    return state;
  return trace->every == BASIN_EVERY_INTERVAL ? (state + per_interval - 1) / per_interval : 0;
}

BasinTrace *basin_trace_new(const BasinModel *model, const BasinPattern *const *patterns,
                            guint n_patterns, guint ticks, const BasinRecording *recording,
                            GError **error) {
  g_autoptr(BasinTrace) trace = g_atomic_rc_box_new0(BasinTrace);
  trace->model = basin_model_ref(model);
  trace->ticks = ticks;
  trace->every = recording->every;
  trace->n_states = get_row(trace, ticks) + 1;
  trace->offsets = g_new(gssize, model->n_pools);
  for (guint pool = 0; pool < model->n_pools; pool++) {
    const gboolean wanted = recording->fields && (!recording->pools || recording->pools[pool]);
    trace->offsets[pool] = wanted ? (gssize)trace->width : -1;
    trace->width += wanted ? model->pools[pool].units : 0;
  }

  const double floats = (double)n_patterns * trace->n_states * (double)trace->width;
  const double bytes = floats * sizeof(float) * __builtin_popcount(recording->fields);
  if (bytes > LARGEST_TRACE_BYTES) {
    g_set_error(error, BASIN_ERROR, BASIN_ERROR_TOO_LARGE,
                _("Recording this run would need %.1f GB; the limit is %.0f GB. Use fewer ticks "
                  "or patterns."),
                bytes / 1e9, LARGEST_TRACE_BYTES / 1e9);
    return NULL;
  }

  for (BasinField field = 0; field < BASIN_N_FIELDS; field++)
    if (recording->fields & BASIN_RECORD(field))
      trace->fields[field] = g_new(float, (gsize)floats);
  trace->patterns = g_new(BasinPattern *, n_patterns);
  for (; trace->n_patterns < n_patterns; trace->n_patterns++)
    trace->patterns[trace->n_patterns] = basin_pattern_ref(patterns[trace->n_patterns]);
  if (model->kind && model->kind->spikes && recording->every == BASIN_EVERY_TICK)
    trace->spikes = g_new(GArray *, n_patterns);
  for (guint i = 0; trace->spikes && i < n_patterns; i++)
    trace->spikes[i] = g_array_new(FALSE, FALSE, sizeof(BasinSpike));
  trace->errors = recording->errors ? g_new0(BasinErrors, n_patterns) : NULL;
  trace->ablated = g_malloc0(basin_model_count_units(model));
  return g_steal_pointer(&trace);
}

BasinTrace *basin_trace_ref(const BasinTrace *trace) {
  return g_atomic_rc_box_acquire((gpointer)trace);
}

static void clear_trace(gpointer data) {
  BasinTrace *trace = data;
  for (BasinField field = 0; field < BASIN_N_FIELDS; field++)
    g_free(trace->fields[field]);
  for (guint i = 0; i < trace->n_patterns; i++)
    basin_pattern_unref(trace->patterns[i]);
  for (guint i = 0; trace->spikes && i < trace->n_patterns; i++)
    g_array_unref(trace->spikes[i]);
  g_free(trace->spikes);
  g_free(trace->recalls);
  g_free(trace->patterns);
  g_free(trace->errors);
  g_free(trace->ablated);
  g_free(trace->offsets);
  basin_model_unref(trace->model);
}

void basin_trace_unref(BasinTrace *trace) {
  g_atomic_rc_box_release_full(trace, clear_trace);
}

gboolean basin_trace_has_state(const BasinTrace *trace, guint state) {
  if (state >= trace->ticks)
    return state == trace->ticks;
  return trace->every == BASIN_EVERY_TICK ||
         (trace->every == BASIN_EVERY_INTERVAL && state % trace->model->ticks_per_interval == 0);
}

gboolean basin_trace_has_pool(const BasinTrace *trace, guint pool) {
  return trace->offsets[pool] >= 0;
}

static float *locate(const BasinTrace *trace, BasinField field, guint pattern, guint state,
                     guint pool) {
  if (!trace->fields[field] || !basin_trace_has_pool(trace, pool) ||
      !basin_trace_has_state(trace, state))
    return NULL;
  const gsize row = (gsize)pattern * trace->n_states + get_row(trace, state);
  return trace->fields[field] + row * trace->width + trace->offsets[pool];
}

const float *basin_trace_get(const BasinTrace *trace, BasinField field, guint pattern, guint state,
                             guint pool) {
  return locate(trace, field, pattern, state, pool);
}

float basin_trace_get_value(const BasinTrace *trace, BasinField field, guint pattern, guint state,
                            BasinUnit unit) {
  const float *values = locate(trace, field, pattern, state, unit.pool);
  return values ? values[unit.unit] : NAN;
}

BasinRecall *basin_trace_get_recall(const BasinTrace *trace, guint pattern, guint state) {
  if (!trace->recalls || !basin_trace_has_state(trace, state))
    return NULL;
  return &trace->recalls[(gsize)pattern * trace->n_states + get_row(trace, state)];
}

const guint8 *basin_trace_get_ablated(const BasinTrace *trace, guint pool) {
  return trace->ablated + basin_model_get_first_unit(trace->model, pool);
}

void basin_trace_put(BasinTrace *trace, BasinField field, guint pattern, guint state, guint pool,
                     const float *values) {
  float *place = locate(trace, field, pattern, state, pool);
  const guint units = trace->model->pools[pool].units;
  if (place && values)
    memcpy(place, values, units * sizeof(float));
  else if (place)
    basin_floats_fill(units, field == BASIN_FIELD_DELTA ? 0 : NAN, place);
}
