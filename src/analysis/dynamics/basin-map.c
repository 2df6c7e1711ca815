#include "analysis/dynamics/basin-map.h"

#include <glib/gi18n.h>
#include <gsl/gsl_statistics_float.h>
#include <math.h>

#include "network/basin-error.h"
#include "network/basin-kind.h"

/* Points are settled in batches of about this many values, to bound memory. */
#define BATCH_VALUES 700000
/* Links times ticks, from which a network counts as large. */
#define LARGE_RUN 4e6
/* Points end alike if their distances from one item differ by less than this many spacings. */
#define ALIKE 0.1
/* Between unit vectors whose cosine is about 0.3. */
#define UNRELATED 1.2

void basin_map_locate(const BasinMap *map, guint point, double *x, double *y) {
  double step = (BASIN_MAP_HIGH - BASIN_MAP_LOW) / map->size;
  guint row = point / map->size, column = point % map->size;
  *x = BASIN_MAP_LOW + (column + 0.5) * step;
  *y = BASIN_MAP_HIGH - (row + 0.5) * step;
}

static BasinMapPoint classify(const BasinAttractors *attractors, const float *distances) {
  const guint nearest = gsl_stats_float_min_index(distances, 1, attractors->count);
  const gboolean spurious = !(distances[nearest] < BASIN_MAP_SPURIOUS_BEYOND * attractors->spacing);
  const gboolean stray = spurious && attractors->by_direction && distances[nearest] > UNRELATED;
  return (BasinMapPoint){nearest, distances[nearest], spurious, stray};
}

/* `run` has the network, the threads and the cancellable. */
static gboolean settle_batch(BasinMap *map, BasinRun run, const guint *points, guint count,
                             GError **error) {
  const BasinAttractors *attractors = map->plane.attractors;
  g_autoptr(GPtrArray) cues = g_ptr_array_new_full(count, (GDestroyNotify)basin_pattern_unref);
  g_autofree float *starts = g_new(float, (gsize)count * attractors->units);
  for (gsize i = 0; i < count; i++) {
    double x, y;
    basin_map_locate(map, points[i], &x, &y);
    basin_plane_fill_start(&map->plane, x, y, starts + i * attractors->units);
    g_ptr_array_add(cues, basin_plane_dup_cue(&map->plane, "", x, y));
  }
  run.patterns = (const BasinPattern *const *)cues->pdata;
  run.n_patterns = count;
  run.recording = (BasinRecording){BASIN_RECORD(BASIN_FIELD_ACTIVATION), BASIN_EVERY_PATTERN};
  run.ticks = basin_plane_count_ticks(&map->plane);
  run.start = starts;
  g_autoptr(BasinTrace) trace = basin_run(&run, error);
  if (!trace)
    return FALSE;
  g_autofree float *distances = basin_attractors_dup_distances(
      attractors, basin_trace_get(trace, BASIN_FIELD_ACTIVATION, 0, trace->ticks, 0), count);
  for (guint i = 0; i < count; i++)
    map->points[points[i]] = classify(attractors, distances + (gsize)i * attractors->count);
  return TRUE;
}

/* The grid of one stride has every such row and column, and the last. */
static gboolean is_on_grid(const BasinMap *map, guint line, guint stride) {
  return line % stride == 0 || line == map->size - 1;
}

/* Interpolates a point if the corners of the grid's cells that touch it all end alike. */
static gboolean infer(BasinMap *map, guint row, guint column, guint stride) {
  const guint at[] = {row, column};
  guint low[2], high[2];
  for (guint axis = 0; axis < 2; axis++) {
    low[axis] = (MAX(at[axis], 1) - 1) / stride * stride;
    high[axis] = MIN((at[axis] / stride + 1) * stride, map->size - 1);
  }
  BasinMapPoint point = map->points[low[0] * map->size + low[1]];
  double sum = 0, total = 0;
  for (guint r = low[0]; r <= high[0]; r++) {
    for (guint c = low[1]; c <= high[1]; c++) {
      if (!is_on_grid(map, r, stride) || !is_on_grid(map, c, stride))
        continue;
      const BasinMapPoint *corner = &map->points[r * map->size + c];
      if (corner->item != point.item || corner->spurious != point.spurious ||
          corner->stray != point.stray ||
          !(fabsf(corner->distance - point.distance) < ALIKE * map->plane.attractors->spacing))
        return FALSE;
      const double weight = (stride - fabs((double)r - row)) * (stride - fabs((double)c - column));
      sum += weight * corner->distance;
      total += weight;
    }
  }
  map->points[row * map->size + column] =
      (BasinMapPoint){point.item, (float)(sum / total), point.spurious, point.stray, TRUE};
  return TRUE;
}

/* Fills in the grid of one stride. If it `refines`, that of twice the stride is known. */
static gboolean fill_grid(BasinMap *map, const BasinRun *run, guint stride, gboolean refines,
                          GError **error) {
  g_autofree guint *unknown = g_new(guint, (gsize)map->size * map->size);
  guint count = 0;
  for (guint point = 0; point < map->size * map->size; point++) {
    const guint row = point / map->size, column = point % map->size;
    const gboolean known =
        refines && is_on_grid(map, row, 2 * stride) && is_on_grid(map, column, 2 * stride);
    if (is_on_grid(map, row, stride) && is_on_grid(map, column, stride) && !known &&
        !(refines && infer(map, row, column, 2 * stride)))
      unknown[count++] = point;
  }
  const BasinAttractors *attractors = map->plane.attractors;
  const guint batch = MAX(BATCH_VALUES / MAX(attractors->units, attractors->count), 64);
  for (guint first = 0; first < count; first += batch)
    if (!settle_batch(map, *run, unknown + first, MIN(batch, count - first), error))
      return FALSE;
  return TRUE;
}

static guint choose_stride(const BasinMap *map) {
  const BasinModel *model = map->plane.attractors->model;
  double links = 0;
  for (guint j = 0; j < model->n_projections; j++)
    links += (double)basin_model_count_cells(model, j);
  guint stride = 1;
  while (links * basin_plane_count_ticks(&map->plane) > LARGE_RUN &&
         2 * stride * BASIN_MAP_COARSE <= map->size)
    stride *= 2;
  return stride;
}

gboolean basin_map_applies(const BasinModel *model) {
  return !model->kind->spikes;
}

static gboolean check_plane(const BasinPlane *plane, GError **error) {
  const guint *items = plane->items;
  if (!basin_map_applies(plane->attractors->model))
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
  g_autoptr(BasinMap) map = g_atomic_rc_box_new(BasinMap);
  *map = (BasinMap){*plane, size, g_new0(BasinMapPoint, (gsize)size * size),
                    basin_damage_is_active(network->damage)};
  basin_attractors_ref(plane->attractors);
  const BasinRun run = {*network, .threads = threads, .cancellable = cancellable};
  const guint widest = choose_stride(map);
  for (guint stride = widest; stride > 0; stride /= 2)
    if (!fill_grid(map, &run, stride, stride < widest, error))
      return NULL;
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
