#include "analysis/dynamics/basin-cue.h"

#include <math.h>

static gboolean is_input(const BasinEvent *event) {
  return event->kind != BASIN_EVENT_TARGET;
}

static BasinEvent *add_like(BasinPattern *pattern, const BasinEvent *like, BasinEventKind kind,
                            guint pool, guint units) {
  BasinEvent *event =
      basin_pattern_add_event(pattern, kind, pool, units, like->start, like->duration);
  event->trailing = like->trailing;
  return event;
}

static BasinEvent *find_counterpart(const BasinPattern *pattern, const BasinEvent *event) {
  for (guint i = 0; i < pattern->n_events; i++) {
    BasinEvent *other = &pattern->events[i];
    if (other->kind == event->kind && other->pool == event->pool && other->start == event->start)
      return other;
  }
  return NULL;
}

BasinPattern *basin_cue_blend(const BasinPattern *a, const BasinPattern *b, double share) {
  const BasinPattern *far = share <= 0.5 ? b : a;
  BasinPattern *blend = basin_pattern_copy(share <= 0.5 ? a : b);
  float weight = (float)MIN(share, 1 - share);
  if (weight <= 0)
    return blend;
  for (guint i = 0; i < blend->n_events; i++)
    for (guint u = 0; is_input(&blend->events[i]) && u < blend->events[i].units; u++)
      blend->events[i].values[u] *= 1 - weight;

  for (guint i = 0; i < far->n_events; i++) {
    const BasinEvent *source = &far->events[i];
    if (!is_input(source))
      continue;
    BasinEvent *event = find_counterpart(blend, source);
    if (!event)
      event = add_like(blend, source, source->kind, source->pool, source->units);
    for (guint u = 0; u < event->units; u++)
      if (!isnan(source->values[u]))
        event->values[u] =
            (isnan(event->values[u]) ? 0 : event->values[u]) + weight * source->values[u];
  }
  return blend;
}

/* A unit draws the same number in all its events. */
static BasinRandom start_draws(guint64 seed, const char *purpose, const BasinEvent *event) {
  return (BasinRandom){basin_key_mix(basin_key_mix_text(seed, purpose), event->pool)};
}

void basin_cue_erase(BasinPattern *pattern, double share, guint64 seed) {
  for (guint i = 0; i < pattern->n_events; i++) {
    BasinEvent *event = &pattern->events[i];
    BasinRandom random = start_draws(seed, "erase cue", event);
    for (guint u = 0; is_input(event) && u < event->units; u++)
      if (basin_random_uniform(&random) < share)
        event->values[u] = NAN;
  }
}

void basin_event_add_noise(BasinEvent *event, double deviation, gboolean bounded,
                           BasinRandom *random) {
  bounded &= event->kind == BASIN_EVENT_HARD;
  for (guint u = 0; is_input(event) && u < event->units; u++) {
    const double clear = event->values[u],
                 noisy = clear + deviation * basin_random_gaussian(random);
    event->values[u] = (float)(bounded ? CLAMP(noisy, MIN(clear, 0), MAX(clear, 1)) : noisy);
  }
}

void basin_cue_add_noise(BasinPattern *pattern, double deviation, guint64 seed) {
  for (guint i = 0; i < pattern->n_events; i++) {
    BasinEvent *event = &pattern->events[i];
    gboolean bounded = TRUE;
    for (guint u = 0; u < event->units; u++)
      bounded &= !(event->values[u] < 0 || event->values[u] > 1);
    BasinRandom random = start_draws(seed, "cue noise", event);
    basin_event_add_noise(event, deviation, bounded, &random);
  }
}

void basin_cue_paint(BasinPattern *pattern, const BasinModel *model, BasinUnit unit,
                     BasinEventKind kind, float value) {
  BasinEvent like = {.pool = G_MAXUINT, .duration = MAX(model->intervals / 2, 1)};
  gboolean painted = isnan(value);
  for (guint i = 0; i < pattern->n_events; i++) {
    BasinEvent *event = &pattern->events[i];
    if (!is_input(event))
      continue;
    if (like.pool == G_MAXUINT || event->pool == unit.pool)
      like = *event;
    if (event->pool == unit.pool) {
      event->values[unit.unit] = event->kind == kind ? value : NAN;
      painted |= event->kind == kind;
    }
  }
  if (!painted)
    add_like(pattern, &like, kind, unit.pool, model->pools[unit.pool].units)->values[unit.unit] =
        value;
}

void basin_cue_clamp_from(BasinPattern *pattern, const BasinModel *model, BasinUnit unit,
                          guint state, float value) {
  double start = (double)state / model->ticks_per_interval;
  BasinEvent *event = basin_pattern_add_event(pattern, BASIN_EVENT_HARD, unit.pool,
                                              model->pools[unit.pool].units, start, INFINITY);
  event->values[unit.unit] = value;
}

void basin_cue_tidy(BasinPattern *pattern, gboolean keep_targets) {
  for (guint i = pattern->n_events; i-- > 0;) {
    const BasinEvent *event = &pattern->events[i];
    gboolean needed = !is_input(event) && keep_targets;
    for (guint u = 0; is_input(event) && u < event->units; u++)
      needed |= !isnan(event->values[u]);
    if (!needed)
      basin_pattern_remove_event(pattern, i);
  }
}
