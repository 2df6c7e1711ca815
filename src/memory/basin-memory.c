#include "memory/basin-memory.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "network/basin-error.h"

const char *const basin_decoders_names[] = {"positive", "step", "ramp", NULL};

BasinMemory *basin_memory_new(const BasinKind *kind, guint cue, guint hidden, guint output) {
  BasinModel *model = basin_model_new(kind);
  basin_model_add_pool(model, "cue", cue, BASIN_ROLE_INPUT);
  if (hidden > 0)
    basin_model_add_pool(model, "hidden", hidden, BASIN_ROLE_HIDDEN);
  basin_model_add_pool(model, "output", output, BASIN_ROLE_OUTPUT);
  for (guint pool = 1; pool < model->n_pools; pool++)
    basin_model_add_projection(model, pool - 1, pool);
  return (BasinMemory *)model;
}

/* G_MAXUINT where the model lacks a part, which basin_memory_check() refuses. */
static guint find_role(const BasinModel *model, BasinRole role) {
  for (guint pool = 0; pool < model->n_pools; pool++)
    if (model->pools[pool].role == role)
      return pool;
  return G_MAXUINT;
}

BasinMemoryParts basin_memory_get_parts(const BasinModel *model) {
  const gboolean direct = model->kind == &basin_kind_linear;
  BasinMemoryParts parts = {find_role(model, BASIN_ROLE_INPUT),
                            find_role(model, direct ? BASIN_ROLE_INPUT : BASIN_ROLE_HIDDEN),
                            find_role(model, BASIN_ROLE_OUTPUT)};
  parts.decoders = basin_model_find_projection(model, parts.hidden, parts.output);
  parts.encoders =
      direct ? parts.decoders : (guint)basin_model_find_projection(model, parts.cue, parts.hidden);
  return parts;
}

gboolean basin_memory_check(const BasinModel *model, GError **error) {
  const BasinMemory *memory = basin_model_get_memory(model);
  const BasinMemoryParts parts = basin_memory_get_parts(model);
  const guint layers = model->kind == &basin_kind_linear ? 1 : 2;
  if (model->n_pools != layers + 1 || model->n_projections != layers ||
      parts.encoders == G_MAXUINT || parts.decoders == G_MAXUINT)
    return basin_input_fail(error,
                            layers == 1
                                ? _("A model of the kind “%s” needs exactly an input pool that "
                                    "projects to an output pool.")
                                : _("A model of the kind “%s” needs exactly an input pool that "
                                    "projects to a hidden pool, which projects to an output pool."),
                            model->kind->name);

  const BasinPool *cue = &model->pools[parts.cue], *hidden = &model->pools[parts.hidden];
  const guint group = basin_model_get_group_size(model, parts.hidden);
  if (hidden->units % group != 0)
    return basin_input_fail(
        error,
        _("Each symbol takes %u neurons, so the units of the pool “%s” must be a "
          "multiple of that."),
        group, hidden->name);
  if (memory->symbols == BASIN_SYMBOLS_RANDOM && cue->units != model->pools[parts.output].units)
    return basin_input_fail(error,
                            _("Random symbols need input and output pools of the same size."));
  if (cue->columns == 0 && (memory->tangents == BASIN_DISTORTION_SHIFTS ||
                            memory->distortion == BASIN_DISTORTION_SHIFTS))
    return basin_input_fail(
        error, _("Shifts need the pictures’ width. Give “columns” for the pool “%s”."), cue->name);
  return TRUE;
}

static const BasinEvent *find_cue(const BasinPattern *pattern, guint pool) {
  const BasinEvent *hard = basin_pattern_find_event(pattern, BASIN_EVENT_HARD, pool);
  return hard ? hard : basin_pattern_find_event(pattern, BASIN_EVENT_SOFT, pool);
}

static void read_event(const BasinEvent *event, BasinArray *rows, guint row) {
  for (guint unit = 0; event && unit < MIN(event->units, rows->columns); unit++)
    basin_array_row(rows, row)[unit] = isnan(event->values[unit]) ? 0 : event->values[unit];
}

BasinPairs basin_pairs_gather(const BasinModel *model, const BasinPattern *const *patterns,
                              guint count) {
  const BasinMemoryParts parts = basin_memory_get_parts(model);
  BasinPairs pairs = {basin_array_new(count, model->pools[parts.cue].units),
                      basin_array_new(count, model->pools[parts.output].units),
                      g_new(guint, count)};
  guint rows = 0;
  for (guint i = 0; i < count; i++) {
    if (patterns[i]->frequency <= 0)
      continue;
    const BasinEvent *cue = find_cue(patterns[i], parts.cue);
    const BasinEvent *target =
        basin_pattern_find_event(patterns[i], BASIN_EVENT_TARGET, parts.output);
    read_event(cue, pairs.cues, rows);
    read_event(target ? target : cue, pairs.targets, rows);
    pairs.sources[rows++] = i;
  }
  pairs.cues->rows = pairs.targets->rows = rows;
  return pairs;
}

void basin_pairs_clear(BasinPairs *pairs) {
  g_clear_pointer(&pairs->cues, basin_array_free);
  g_clear_pointer(&pairs->targets, basin_array_free);
  g_clear_pointer(&pairs->sources, g_free);
}

gboolean basin_pairs_check(const BasinModel *model, const BasinPatternSet *patterns,
                           GError **error) {
  const BasinMemoryParts parts = basin_memory_get_parts(model);
  const BasinPool *cue = &model->pools[parts.cue], *output = &model->pools[parts.output];
  gboolean any = FALSE;
  for (guint i = 0; i < basin_pattern_set_count(patterns); i++) {
    const BasinPattern *pattern = basin_pattern_set_get(patterns, i);
    if (pattern->frequency <= 0)
      continue;
    any = TRUE;
    if (!find_cue(pattern, parts.cue))
      return basin_input_fail(error, _("The pattern “%s” gives no input to the pool “%s”."),
                              pattern->name, cue->name);
    if (cue->units != output->units &&
        !basin_pattern_find_event(pattern, BASIN_EVENT_TARGET, parts.output))
      return basin_input_fail(
          error,
          _("The pattern “%s” needs a target, because the pools “%s” and “%s” differ "
            "in size."),
          pattern->name, cue->name, output->name);
  }
  return any || basin_input_fail(
                    error, _("There is nothing to learn: no pattern has a frequency above 0."));
}

static void add_event(BasinPattern *pattern, const BasinModel *model, BasinEventKind kind,
                      guint pool, double start, double duration, const double *values) {
  const guint units = model->pools[pool].units;
  BasinEvent *event = basin_pattern_add_event(pattern, kind, pool, units, start, duration);
  for (guint unit = 0; unit < units; unit++)
    event->values[unit] = (float)values[unit];
}

void basin_pattern_add_query(BasinPattern *pattern, const BasinModel *model, guint interval,
                             const double *cue, const double *target) {
  const BasinMemoryParts parts = basin_memory_get_parts(model);
  add_event(pattern, model, BASIN_EVENT_HARD, parts.cue, interval, 1, cue);
  if (target)
    add_event(pattern, model, BASIN_EVENT_TARGET, parts.output, interval,
              model->kind->spikes ? 1 : model->intervals - interval, target);
}

int basin_model_find_echo_pool(const BasinModel *model) {
  if (!basin_model_is_memory(model))
    return -1;
  const BasinMemoryParts parts = basin_memory_get_parts(model);
  return model->pools[parts.cue].units == model->pools[parts.output].units ? (int)parts.output : -1;
}

void basin_pattern_add_echo(BasinPattern *pattern, const BasinModel *model) {
  const int pool = basin_model_find_echo_pool(model);
  if (pool < 0 || basin_pattern_find_event(pattern, BASIN_EVENT_TARGET, pool))
    return;
  const BasinEvent *cue = find_cue(pattern, basin_memory_get_parts(model).cue);
  g_auto(BasinPairs) pair = basin_pairs_gather(model, &(const BasinPattern *){pattern}, 1);
  if (cue && pair.cues->rows > 0)
    add_event(pattern, model, BASIN_EVENT_TARGET, pool, cue->start, INFINITY, pair.cues->values);
}
