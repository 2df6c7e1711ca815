#include "analysis/dynamics/basin-map.h"

#include <glib/gi18n.h>
#include <math.h>

#include "network/basin-error.h"
#include "network/basin-kind.h"

/* Points are settled in batches of about this many values, to bound memory. */
#define BATCH_VALUES 700000

static const float *get_row(const BasinAttractors *attractors, const float *rows, guint item) {
  return rows + (gsize)item * attractors->units;
}

void basin_plane_choose_items(BasinPlane *plane) {
  const BasinAttractors *attractors = plane->attractors;
  guint first = plane->items[0];
  g_autofree float *distances = basin_attractors_dup_distances(
      attractors, get_row(attractors, attractors->activations, first), 1);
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

void basin_map_locate(const BasinMap *map, guint point, double *x, double *y) {
  double step = (BASIN_MAP_HIGH - BASIN_MAP_LOW) / map->size;
  guint row = point / map->size, column = point % map->size;
  *x = BASIN_MAP_LOW + (column + 0.5) * step;
  *y = BASIN_MAP_HIGH - (row + 0.5) * step;
}

static void classify(const BasinAttractors *attractors, const BasinTrace *trace,
                     BasinMapPoint *points) {
  const float *ends = basin_trace_get(trace, BASIN_FIELD_ACTIVATION, 0, trace->ticks, 0);
  g_autofree float *distances = basin_attractors_dup_distances(attractors, ends, trace->n_patterns);
  for (guint i = 0; i < trace->n_patterns; i++) {
    const float *row = distances + (gsize)i * attractors->count;
    guint nearest = 0;
    for (guint item = 1; item < attractors->count; item++)
      if (row[item] < row[nearest])
        nearest = item;
    points[i] = (BasinMapPoint){nearest, row[nearest],
                                !(row[nearest] < BASIN_MAP_SPURIOUS_BEYOND * attractors->spacing)};
  }
}

static gboolean check_plane(const BasinPlane *plane, GError **error) {
  const guint *items = plane->items;
  if (!plane->attractors->model->kind->settles)
    return basin_input_fail(error,
                            _("This kind of network does not settle, so it has no basins to map."));
  if (items[0] == items[1] || items[0] == items[2] || items[1] == items[2])
    return basin_input_fail(error, _("A basin map needs three different items."));
  return TRUE;
}

BasinMap *basin_map_new(const BasinPlane *plane, const BasinNetwork *network, guint size,
                        guint threads, GCancellable *cancellable, GError **error) {
  if (!check_plane(plane, error))
    return NULL;
  const BasinAttractors *attractors = plane->attractors;
  guint total = size * size;
  g_autoptr(BasinMap) map = g_atomic_rc_box_new(BasinMap);
  *map = (BasinMap){*plane, size, g_new(BasinMapPoint, total),
                    basin_damage_is_active(network->damage)};
  basin_attractors_ref(attractors);

  guint batch = MIN(MAX(BATCH_VALUES / MAX(attractors->units, attractors->count), 64), total);
  g_autoptr(BasinPattern) no_input = basin_pattern_new("", 0);
  g_autofree const BasinPattern **patterns = g_new(const BasinPattern *, batch);
  g_autofree float *starts = g_new(float, (gsize)batch * attractors->units);

  for (guint first = 0; first < total; first += batch) {
    BasinRun run = {
        *network,
        patterns,
        MIN(batch, total - first),
        {BASIN_RECORD(BASIN_FIELD_ACTIVATION), BASIN_EVERY_PATTERN},
        .ticks = basin_plane_count_ticks(plane),
        .start = starts,
        .threads = threads,
        .cancellable = cancellable,
    };
    for (guint i = 0; i < run.n_patterns; i++) {
      double x, y;
      basin_map_locate(map, first + i, &x, &y);
      basin_plane_fill_start(plane, x, y, starts + (gsize)i * attractors->units);
      patterns[i] = no_input;
    }
    g_autoptr(BasinTrace) trace = basin_run(&run, error);
    if (!trace)
      return NULL;
    classify(attractors, trace, map->points + first);
  }
  return g_steal_pointer(&map);
}

BasinMap *basin_map_ref(const BasinMap *map) {
  return g_atomic_rc_box_acquire((gpointer)map);
}

static void clear_map(gpointer data) {
  BasinMap *map = data;
  basin_attractors_unref((BasinAttractors *)map->plane.attractors);
  g_free(map->points);
}

void basin_map_unref(BasinMap *map) {
  g_atomic_rc_box_release_full(map, clear_map);
}
