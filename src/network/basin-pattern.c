#include "network/basin-pattern.h"

#include <math.h>
#include <string.h>

#include "numeric/basin-floats.h"

BasinPattern *basin_pattern_new(const char *name, guint number) {
  BasinPattern *pattern = g_atomic_rc_box_new(BasinPattern);
  *pattern = (BasinPattern){.name = g_strdup(name), .number = number, .frequency = 1};
  return pattern;
}

BasinPattern *basin_pattern_copy(const BasinPattern *pattern) {
  BasinPattern *copy = basin_pattern_new(pattern->name, pattern->number);
  copy->frequency = pattern->frequency;
  for (guint i = 0; i < pattern->n_events; i++) {
    const BasinEvent *event = &pattern->events[i];
    memcpy(basin_pattern_add_like(copy, *event)->values, event->values,
           event->units * sizeof(float));
  }
  return copy;
}

BasinPattern *basin_pattern_ref(const BasinPattern *pattern) {
  return g_atomic_rc_box_acquire((gpointer)pattern);
}

static void clear_pattern(gpointer data) {
  BasinPattern *pattern = data;
  for (guint i = 0; i < pattern->n_events; i++)
    g_aligned_free(pattern->events[i].values);
  g_free(pattern->events);
  g_free(pattern->name);
}

void basin_pattern_unref(BasinPattern *pattern) {
  g_atomic_rc_box_release_full(pattern, clear_pattern);
}

BasinEvent *basin_pattern_add_like(BasinPattern *pattern, BasinEvent like) {
  /* The room doubles whenever the count reaches a power of two. */
  if ((pattern->n_events & (pattern->n_events - 1)) == 0)
    pattern->events = g_renew(BasinEvent, pattern->events, MAX(2 * pattern->n_events, 1));
  like.values = basin_floats_new_filled(like.units, NAN);
  pattern->events[pattern->n_events] = like;
  return &pattern->events[pattern->n_events++];
}

BasinEvent *basin_pattern_add_event(BasinPattern *pattern, BasinEventKind kind, guint pool,
                                    guint units, double start, double duration) {
  return basin_pattern_add_like(
      pattern, (BasinEvent){kind, pool, start, duration, kind == BASIN_EVENT_TARGET, units});
}

void basin_pattern_remove_event(BasinPattern *pattern, guint index) {
  BasinEvent *event = &pattern->events[index];
  g_aligned_free(event->values);
  memmove(event, event + 1, (--pattern->n_events - index) * sizeof *event);
}

const BasinEvent *basin_pattern_find_event(const BasinPattern *pattern, BasinEventKind kind,
                                           guint pool) {
  const BasinEvent *last = NULL;
  for (guint i = 0; i < pattern->n_events; i++) {
    const BasinEvent *event = &pattern->events[i];
    if (event->kind == kind && event->pool == pool &&
        (!last || event->start + event->duration >= last->start + last->duration))
      last = event;
  }
  return last;
}

gboolean basin_event_is_empty(const BasinEvent *event) {
  for (guint unit = 0; unit < event->units; unit++)
    if (!isnan(event->values[unit]))
      return FALSE;
  return TRUE;
}

BasinPeriod basin_event_get_period(const BasinEvent *event, guint ticks_per_interval, guint ticks) {
  const double states = ticks + 1.0;
  double first = rint(event->start * ticks_per_interval) + (event->trailing ? 1 : 0);
  double count = rint(event->duration * ticks_per_interval);
  /* Coarse ticks shorten a brief event, but never drop it. */
  if (count == 0 && event->duration > 0) {
    first = floor(event->start * ticks_per_interval) + (event->trailing ? 1 : 0);
    count = 1;
  }
  return (BasinPeriod){(guint)CLAMP(first, 0, states), (guint)CLAMP(first + count, 0, states)};
}
