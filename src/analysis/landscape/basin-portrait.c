#include "analysis/landscape/basin-portrait.h"

#include <math.h>

#include "analysis/landscape/basin-coupling.h"

enum {
  CELLS = BASIN_PORTRAIT_SIDE * BASIN_PORTRAIT_SIDE,
  GUESSES = 12, /* along a side */
  NEWTON_STEPS = 60,
  INTERVALS = 60,
  MOST_TICKS = 1000,
};
#define SOLVED 1e-12
#define SAME_POINT 2e-3
#define ARRIVED 0.08

gboolean basin_portrait_applies(const BasinModel *model) {
  return basin_coupling_applies(model) && basin_model_count_units(model) == 2;
}

BasinUnit basin_portrait_get_unit(const BasinModel *model, guint axis) {
  return model->n_pools == 2 ? (BasinUnit){axis, 0} : (BasinUnit){0, axis};
}

BasinPattern *basin_portrait_new_cue(const BasinModel *model, const char *name,
                                     const double at[2]) {
  BasinPattern *cue = basin_pattern_new(name, 0);
  for (guint pool = 0; pool < model->n_pools; pool++)
    basin_pattern_add_event(cue, BASIN_EVENT_HARD, pool, model->pools[pool].units, 0,
                            1.0 / model->ticks_per_interval);
  for (guint axis = 0; axis < 2; axis++) {
    const BasinUnit unit = basin_portrait_get_unit(model, axis);
    cue->events[unit.pool].values[unit.unit] = CLAMP(at[axis], 0, 1);
  }
  return cue;
}

/* Newton's method on logistic(b + Wa) - a. Its Jacobian has the eigenvalues of the flow under
 * either kind of averaging, and so also tells what kind of point this is. */
static gboolean solve(const BasinCoupling *coupling, BasinFixedPoint *point) {
  double *a = point->at;
  for (guint step = 0; step < NEWTON_STEPS; step++) {
    double miss[2], slope[2][2];
    for (guint i = 0; i < 2; i++) {
      const double net = coupling->bias[i] + basin_coupling_get(coupling, 0, i) * a[0] +
                         basin_coupling_get(coupling, 1, i) * a[1];
      const double out = 1 / (1 + exp(-net));
      miss[i] = out - a[i];
      for (guint j = 0; j < 2; j++)
        slope[i][j] = out * (1 - out) * basin_coupling_get(coupling, j, i) - (i == j);
    }
    const double determinant = slope[0][0] * slope[1][1] - slope[0][1] * slope[1][0];
    if (hypot(miss[0], miss[1]) < SOLVED) {
      point->kind = determinant < 0                 ? BASIN_FIXED_SADDLE
                    : slope[0][0] + slope[1][1] < 0 ? BASIN_FIXED_ATTRACTOR
                                                    : BASIN_FIXED_REPELLER;
      return TRUE;
    }
    if (determinant == 0)
      return FALSE;
    a[0] -= (slope[1][1] * miss[0] - slope[0][1] * miss[1]) / determinant;
    a[1] -= (slope[0][0] * miss[1] - slope[1][0] * miss[0]) / determinant;
  }
  return FALSE;
}

/* The nearest of the first `count` fixed points, or -1 if none is within reach. */
static int find_near(const BasinPortrait *portrait, guint count, double x, double y, double reach) {
  int nearest = -1;
  for (guint i = 0; i < count; i++) {
    const double distance = hypot(portrait->fixed[i].at[0] - x, portrait->fixed[i].at[1] - y);
    if (distance < reach) {
      reach = distance;
      nearest = i;
    }
  }
  return nearest;
}

static int compare_points(gconstpointer first, gconstpointer second, gpointer unused) {
  const BasinFixedPoint *a = first, *b = second;
  if (a->kind != b->kind)
    return (int)a->kind - (int)b->kind;
  return a->at[0] - a->at[1] > b->at[0] - b->at[1] ? -1 : 1;
}

static void find_fixed_points(BasinPortrait *portrait, const BasinNetwork *network) {
  g_autoptr(BasinCoupling) coupling = basin_coupling_new(network);
  for (guint row = 0; row <= GUESSES; row++) {
    for (guint column = 0; column <= GUESSES; column++) {
      BasinFixedPoint point = {{(double)column / GUESSES, (double)row / GUESSES}};
      if (portrait->n_fixed == BASIN_PORTRAIT_MOST_FIXED || !solve(coupling, &point) ||
          find_near(portrait, portrait->n_fixed, point.at[0], point.at[1], SAME_POINT) >= 0)
        continue;
      portrait->fixed[portrait->n_fixed++] = point;
      portrait->n_attractors += point.kind == BASIN_FIXED_ATTRACTOR;
    }
  }
  g_qsort_with_data(portrait->fixed, portrait->n_fixed, sizeof *portrait->fixed, compare_points,
                    NULL);
}

static BasinTrace *run_cells(const BasinPortrait *portrait, const BasinNetwork *network,
                             guint ticks, GCancellable *cancellable, GError **error) {
  g_autoptr(BasinWeights) weights =
      basin_damage_apply(network->damage, network->model, network->weights);
  g_autoptr(BasinPattern) no_input = basin_pattern_new("", 0);
  g_autofree const BasinPattern **patterns = g_new(const BasinPattern *, CELLS);
  g_autofree float *start = g_new(float, 2 * (gsize)CELLS);
  for (gsize cell = 0; cell < CELLS; cell++) {
    patterns[cell] = no_input;
    for (guint axis = 0; axis < 2; axis++) {
      const float a = portrait->cells[cell].at[axis];
      start[2 * cell + axis] = logf(a / (1 - a));
    }
  }
  const BasinRun run = {{network->model, weights},
                        patterns,
                        CELLS,
                        {BASIN_RECORD(BASIN_FIELD_ACTIVATION), BASIN_EVERY_PATTERN},
                        ticks,
                        start,
                        .cancellable = cancellable};
  return basin_run(&run, error);
}

BasinPortrait *basin_portrait_new(const BasinNetwork *network, GCancellable *cancellable,
                                  GError **error) {
  g_autoptr(BasinPortrait) portrait = g_atomic_rc_box_new0(BasinPortrait);
  find_fixed_points(portrait, network);
  for (guint i = 0; i < CELLS; i++) {
    const guint row = i / BASIN_PORTRAIT_SIDE, column = i % BASIN_PORTRAIT_SIDE;
    portrait->cells[i].at[0] = (column + 0.5) / BASIN_PORTRAIT_SIDE;
    portrait->cells[i].at[1] = 1 - (row + 0.5) / BASIN_PORTRAIT_SIDE;
  }
  const guint ticks = MIN(INTERVALS * network->model->ticks_per_interval, MOST_TICKS);
  g_autoptr(BasinTrace) first = run_cells(portrait, network, 1, cancellable, error);
  g_autoptr(BasinTrace) last =
      first ? run_cells(portrait, network, ticks, cancellable, error) : NULL;
  if (!last)
    return NULL;
  for (guint i = 0; i < CELLS; i++) {
    BasinPortraitCell *cell = &portrait->cells[i];
    const float *next = basin_trace_get(first, BASIN_FIELD_ACTIVATION, i, 1, 0);
    const float *end = basin_trace_get(last, BASIN_FIELD_ACTIVATION, i, ticks, 0);
    for (guint axis = 0; axis < 2; axis++)
      cell->move[axis] = next[axis] - cell->at[axis];
    cell->attractor = find_near(portrait, portrait->n_attractors, end[0], end[1], ARRIVED);
  }
  return g_steal_pointer(&portrait);
}

BasinPortrait *basin_portrait_ref(const BasinPortrait *portrait) {
  return g_atomic_rc_box_acquire((BasinPortrait *)portrait);
}

void basin_portrait_unref(BasinPortrait *portrait) {
  g_atomic_rc_box_release(portrait);
}
