/* A pattern is a list of events: inputs and targets, each stored once with its period. */
#pragma once

#include <glib.h>

typedef enum {
  BASIN_EVENT_HARD,
  BASIN_EVENT_SOFT,
  BASIN_EVENT_TARGET,
} BasinEventKind;

/* Where events of one kind overlap in a pool, the later one wins, except that an earlier hard
 * clamp still holds the units that a later one leaves free. */
typedef struct {
  BasinEventKind kind;
  guint pool;
  double start;    /* in intervals from 0, so one less than in a .pat file */
  double duration; /* in intervals; INFINITY lasts as long as the run */
  /* Covers the states after its start up to and including its end, as targets do, rather than
   * those from its start up to but not including its end. */
  gboolean trailing;
  guint units;
  float *values; /* NAN: no input or target for this unit. Padded with NAN to whole vectors */
} BasinEvent;

typedef struct {
  char *name;
  guint number; /* from 0, in its file; keys its activation noise */
  double frequency;
  BasinEvent *events;
  guint n_events;
} BasinPattern;

BasinPattern *basin_pattern_new(const char *name, guint number);
BasinPattern *basin_pattern_copy(const BasinPattern *pattern);
BasinPattern *basin_pattern_ref(const BasinPattern *pattern);
void basin_pattern_unref(BasinPattern *pattern);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BasinPattern, basin_pattern_unref)

/* Appends an event whose values are all NAN, for the caller to fill; targets are trailing. The
 * pointer lasts until the next append. */
BasinEvent *basin_pattern_add_event(BasinPattern *pattern, BasinEventKind kind, guint pool,
                                    guint units, double start, double duration);
/* The same, with the kind, pool, units and period of an event whose values are not read. */
BasinEvent *basin_pattern_add_like(BasinPattern *pattern, BasinEvent like);
void basin_pattern_remove_event(BasinPattern *pattern, guint index);
/* The event of this kind and pool that ends last, or NULL. */
const BasinEvent *basin_pattern_find_event(const BasinPattern *pattern, BasinEventKind kind,
                                           guint pool);

/* Whether it gives no unit a value. */
gboolean basin_event_is_empty(const BasinEvent *event);

/* States from `first` up to but not including `end`. */
typedef struct {
  guint first, end;
} BasinPeriod;

/* The states that an event covers in a run whose last state is `ticks`; empty if it is later. */
BasinPeriod basin_event_get_period(const BasinEvent *event, guint ticks_per_interval, guint ticks);
