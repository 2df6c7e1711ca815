#include "analysis/tasks/basin-readout.h"

#include <glib/gi18n.h>
#include <math.h>

#include "analysis/tasks/basin-vocabulary.h"

/* In a run of queries, the right answer is that to the query being asked, not to the last. */
static void take_present_targets(const BasinVocabulary *vocabulary, const BasinTrace *trace,
                                 guint pattern, guint state, float *values) {
  for (guint pool = 0; pool < trace->model->n_pools; pool++) {
    const guint units = vocabulary->pools[pool] ? trace->model->pools[pool].units : 0;
    const float *targets =
        basin_trace_get(trace, BASIN_FIELD_TARGET, pattern, MIN(MAX(state, 1), trace->ticks), pool);
    for (guint unit = 0; targets && unit < units; unit++)
      values[unit] = isnan(targets[unit]) ? values[unit] : targets[unit];
    values += units;
  }
}

static gboolean is_given(const BasinVocabulary *vocabulary, const BasinTrace *trace, guint pattern,
                         guint state) {
  guint clamped = 0;
  for (guint pool = 0; pool < trace->model->n_pools; pool++) {
    const float *clamps = basin_trace_get(trace, BASIN_FIELD_CLAMP, pattern, state, pool);
    for (guint unit = 0;
         clamps && vocabulary->pools[pool] && unit < trace->model->pools[pool].units; unit++)
      clamped += !isnan(clamps[unit]);
  }
  return clamped > 0 && clamped == vocabulary->width;
}

static char *dup_faults(const BasinTrace *trace, guint pattern, guint state,
                        const BasinVocabulary *vocabulary) {
  g_autofree float *values = g_new(float, vocabulary->width),
                   *targets = g_new(float, vocabulary->width);
  if (vocabulary->is_signed ||
      !basin_vocabulary_gather_target(vocabulary, trace->model, trace->patterns[pattern], targets))
    return NULL;
  take_present_targets(vocabulary, trace, pattern, state, targets);
  basin_vocabulary_gather(vocabulary, trace, pattern, state, values);
  return basin_vocabulary_dup_faults(vocabulary, trace->model, values, targets, 0.5, TRUE);
}

/* Signed targets are met by the nearest one, even too faintly for a naming task to say it. */
static void accept_faint_answer(BasinReadout *readout, const BasinTrace *trace, guint pattern,
                                const BasinVocabulary *vocabulary) {
  const BasinReading reading =
      basin_vocabulary_read_state(vocabulary, trace, pattern, trace->ticks);
  if (!readout->response &&
      g_strcmp0(basin_vocabulary_get_name(vocabulary, reading.word), readout->expected) == 0)
    readout->response = g_strdup(readout->expected);
}

BasinReadout basin_readout_take(const BasinTrace *trace, guint pattern, guint state,
                                const BasinPatternSet *stored, const BasinTask *chosen) {
  const gboolean names =
      chosen && chosen->pool &&
      (chosen->rule == BASIN_RULE_STRONGEST_UNIT || chosen->rule == BASIN_RULE_NEAREST_PATTERN);
  g_autoptr(BasinVocabulary) vocabulary =
      names ? basin_vocabulary_new(trace->model, stored, chosen, NULL) : NULL;
  const gboolean judges = vocabulary || !chosen || chosen->rule == BASIN_RULE_ALL_UNITS;
  if (!vocabulary) {
    g_autoptr(BasinTask) task = basin_model_dup_naming_task(trace->model);
    vocabulary = basin_vocabulary_new(trace->model, stored, task, NULL);
  }
  g_autofree float *values = g_new(float, vocabulary->width);
  BasinReadout readout = {.given = is_given(vocabulary, trace, pattern, state)};

  BasinReading reading = basin_vocabulary_read_state(vocabulary, trace, pattern, state);
  readout.strength = reading.strength;
  if (reading.word >= 0)
    readout.response = g_strdup(basin_vocabulary_get_name(vocabulary, reading.word));

  if (judges &&
      basin_vocabulary_gather_target(vocabulary, trace->model, trace->patterns[pattern], values)) {
    take_present_targets(vocabulary, trace, pattern, state, values);
    for (guint unit = 0; unit < vocabulary->width; unit++)
      values[unit] = isnan(values[unit]) ? 0 : values[unit];
    vocabulary->gap = 0;
    reading = basin_vocabulary_read(vocabulary, values);
    if (reading.word >= 0)
      readout.expected = g_strdup(basin_vocabulary_get_name(vocabulary, reading.word));
  }
  if (!chosen || chosen->rule == BASIN_RULE_ALL_UNITS) {
    g_autoptr(BasinTask) task = chosen ? basin_task_ref(chosen) : basin_task_new_default();
    g_autoptr(BasinVocabulary) units = basin_vocabulary_new(trace->model, stored, task, NULL);
    readout.faults = units ? dup_faults(trace, pattern, state, units) : NULL;
    if (units && units->is_signed && state == trace->ticks)
      accept_faint_answer(&readout, trace, pattern, units);
  }
  return readout;
}

gboolean basin_readout_is_right(const BasinReadout *readout) {
  return readout->faults
             ? !*readout->faults
             : readout->response && g_strcmp0(readout->response, readout->expected) == 0;
}

void basin_readout_clear(BasinReadout *readout) {
  g_clear_pointer(&readout->response, g_free);
  g_clear_pointer(&readout->expected, g_free);
  g_clear_pointer(&readout->faults, g_free);
}

char *basin_readout_dup_quoted(const BasinTrace *trace, guint pattern, guint state,
                               const BasinPatternSet *stored, const BasinTask *chosen) {
  g_auto(BasinReadout) readout = basin_readout_take(trace, pattern, state, stored, chosen);
  return readout.response ? g_strdup_printf(_("“%s”"), readout.response) : g_strdup(_("no answer"));
}

char *basin_readout_dup_heading(const BasinTrace *trace, guint pattern, guint state,
                                const BasinPatternSet *stored) {
  g_auto(BasinReadout) readout = basin_readout_take(trace, pattern, state, stored, NULL);
  return readout.response ? g_strdup_printf(_("State %u: says “%s”"), state, readout.response)
                          : g_strdup_printf(_("State %u: no answer"), state);
}
