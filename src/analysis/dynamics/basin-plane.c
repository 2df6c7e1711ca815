#include "analysis/dynamics/basin-plane.h"

#include <math.h>

#include "network/basin-kind.h"

static const float *get_row(const BasinAttractors *attractors, const float *rows, guint item) {
  return rows + (gsize)item * attractors->units;
}

/* A cue for "anyone in their 20s" leaves some of its targets open. */
static gboolean is_whole(const BasinPattern *cue) {
  gboolean whole = TRUE;
  for (const BasinEvent *event = cue->events; event < cue->events + cue->n_events; event++)
    for (guint u = 0; event->kind == BASIN_EVENT_TARGET && u < event->units; u++)
      whole &= !isnan(event->values[u]);
  return whole;
}

void basin_plane_choose_items(BasinPlane *plane) {
  const BasinAttractors *attractors = plane->attractors;
  guint first = plane->items[0];
  g_autofree float *distances = basin_attractors_dup_distances(
      attractors, get_row(attractors, attractors->activations, first), 1);
  /* Such a cue need not end at an attractor, so it is the last choice. */
  for (guint item = 0; item < attractors->count; item++)
    if (!is_whole(attractors->cues->pdata[item]) && is_whole(attractors->cues->pdata[first]))
      distances[item] = -G_MAXFLOAT;
  guint near = first, far = first;
  for (guint item = 0; item < attractors->count; item++)
    if (item != first && (far == first || distances[item] > distances[far]))
      far = item;
  /* Not the very nearest, which may share the first's attractor. */
  double wanted = 0.55 * distances[far];
  for (guint item = 0; item < attractors->count; item++)
    if (item != first && item != far &&
        (near == first || fabs(distances[item] - wanted) < fabs(distances[near] - wanted)))
      near = item;
  plane->items[1] = near;
  plane->items[2] = far;
}

void basin_plane_get_corner(guint corner, double *x, double *y) {
  *x = corner == 2 ? 0.5 : corner;
  *y = corner == 2;
}

/* One unit's part of the origin and of the two directions. */
typedef struct {
  float origin, across, up;
} Basis;

static inline Basis get_basis(const BasinPlane *plane, guint unit) {
  const BasinAttractors *attractors = plane->attractors;
  float a = get_row(attractors, attractors->net_inputs, plane->items[0])[unit];
  float b = get_row(attractors, attractors->net_inputs, plane->items[1])[unit];
  float c = get_row(attractors, attractors->net_inputs, plane->items[2])[unit];
  return (Basis){a, b - a, c - (a + b) / 2};
}

void basin_plane_fill_start(const BasinPlane *plane, double x, double y, float *net_inputs) {
  for (guint u = 0; u < plane->attractors->units; u++) {
    Basis basis = get_basis(plane, u);
    net_inputs[u] = basis.origin + (float)x * basis.across + (float)y * basis.up;
  }
}

void basin_plane_project(const BasinPlane *plane, const float *net_inputs, double *x, double *y) {
  double aa = 0, au = 0, uu = 0, along_across = 0, along_up = 0;
  for (guint u = 0; u < plane->attractors->units; u++) {
    if (!plane->attractors->compared[u])
      continue;
    Basis basis = get_basis(plane, u);
    aa += basis.across * basis.across;
    au += basis.across * basis.up;
    uu += basis.up * basis.up;
    along_across += basis.across * (net_inputs[u] - basis.origin);
    along_up += basis.up * (net_inputs[u] - basis.origin);
  }
  double determinant = aa * uu - au * au;
  *x = (uu * along_across - au * along_up) / determinant;
  *y = (aa * along_up - au * along_across) / determinant;
}

guint basin_plane_count_ticks(const BasinPlane *plane) {
  return 2 * basin_model_count_ticks(plane->attractors->model);
}

/* An item's input to a pool, if it is of the sort that stays on. */
static const BasinEvent *find_kept_input(const BasinPlane *plane, guint corner, BasinEventKind kind,
                                         guint pool) {
  const BasinAttractors *attractors = plane->attractors;
  const BasinModel *model = attractors->model;
  const guint ticks = basin_model_count_ticks(model);
  const BasinEvent *event =
      basin_pattern_find_event(attractors->cues->pdata[plane->items[corner]], kind, pool);
  if (!event || attractors->compared[basin_model_get_first_unit(model, pool)])
    return NULL;
  return basin_event_get_period(event, model->ticks_per_interval, ticks).end >= ticks ? event
                                                                                      : NULL;
}

static void mix_input(const BasinPlane *plane, const double shares[3], BasinEventKind kind,
                      guint pool, BasinPattern *cue) {
  float *mixed = NULL;
  const guint units = plane->attractors->model->pools[pool].units;
  for (guint corner = 0; corner < 3; corner++) {
    const BasinEvent *source = find_kept_input(plane, corner, kind, pool);
    if (source && !mixed)
      mixed = basin_pattern_add_event(cue, kind, pool, units, 0, INFINITY)->values;
    for (guint u = 0; source && u < units; u++)
      if (!isnan(source->values[u]))
        mixed[u] = (isnan(mixed[u]) ? 0 : mixed[u]) + (float)shares[corner] * source->values[u];
  }
  /* A logistic unit cannot be clamped outside its range. */
  const gboolean bounded = kind == BASIN_EVENT_HARD && plane->attractors->model->kind->settles;
  for (guint u = 0; mixed && bounded && u < units; u++)
    mixed[u] = CLAMP(mixed[u], 0, 1);
}

BasinPattern *basin_plane_dup_cue(const BasinPlane *plane, const char *name, double x, double y) {
  const double shares[] = {1 - x - y / 2, x - y / 2, y};
  BasinPattern *cue = basin_pattern_new(name, 0);
  for (guint pool = 0; pool < plane->attractors->model->n_pools; pool++) {
    mix_input(plane, shares, BASIN_EVENT_HARD, pool, cue);
    mix_input(plane, shares, BASIN_EVENT_SOFT, pool, cue);
  }
  return cue;
}

gboolean basin_plane_keeps_input(const BasinPlane *plane) {
  g_autoptr(BasinPattern) cue = basin_plane_dup_cue(plane, "", 0, 0);
  return cue->n_events > 0;
}
