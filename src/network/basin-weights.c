#include "network/basin-weights.h"

#include <math.h>
#include <string.h>

#include "network/basin-kind.h"
#include "numeric/basin-kernels.h"
#include "numeric/basin-random.h"

static gsize count_cells(const BasinProjectionWeights *projection) {
  return (gsize)projection->senders * projection->receivers;
}

BasinWeights *basin_weights_new_zero(const BasinModel *model) {
  BasinWeights *weights = g_atomic_rc_box_new(BasinWeights);
  *weights =
      (BasinWeights){g_new0(BasinProjectionWeights, model->n_projections), model->n_projections,
                     g_new0(BasinPoolWeights, model->n_pools), model->n_pools};
  for (guint i = 0; i < model->n_projections; i++) {
    BasinProjectionWeights *projection = &weights->projections[i];
    projection->senders = basin_model_count_groups(model, model->projections[i].from);
    projection->receivers = basin_model_count_groups(model, model->projections[i].to);
    projection->values = g_new0(float, count_cells(projection));
  }
  for (guint i = 0; i < model->n_pools; i++) {
    weights->pools[i].units = model->pools[i].units;
    weights->pools[i].bias = g_new0(float, model->pools[i].units);
  }
  return weights;
}

static void draw_range(guint64 key, double centre, double range, gsize count, float *values) {
  basin_kernels_get()->uniforms(key, 0, count, values);
  for (gsize i = 0; i < count; i++)
    values[i] = (float)(centre + (values[i] - 0.5) * range);
}

static void remove_links(const BasinProjection *shape, guint64 key,
                         BasinProjectionWeights *projection) {
  const gsize cells = count_cells(projection);
  guint8 *present = basin_projection_weights_ensure_present(projection);
  g_autofree float *draws = g_new0(float, cells);
  if (shape->links == BASIN_LINKS_SPARSE)
    basin_kernels_get()->uniforms(key, 0, cells, draws);
  else
    for (gsize i = 0; i < MIN(projection->senders, projection->receivers); i++)
      draws[i * projection->receivers + i] = 1;
  const double absent = shape->links == BASIN_LINKS_SPARSE ? 1 - shape->share : 1;
  basin_kernels_get()->drop(cells, draws, (float)absent, projection->values, present);
}

static void draw_projection(const BasinModel *model, const BasinProjection *shape, guint64 key,
                            BasinProjectionWeights *projection) {
  const gsize cells = count_cells(projection);
  const gboolean centred = isnan(shape->weight);
  const double usual_range = centred ? model->training.weight_range : 0;
  draw_range(key, centred ? 0 : shape->weight,
             isnan(shape->weight_range) ? usual_range : shape->weight_range, cells,
             projection->values);
  if (shape->sign != BASIN_SIGN_ANY)
    for (gsize i = 0; i < cells; i++)
      projection->values[i] =
          copysignf(projection->values[i], shape->sign == BASIN_SIGN_POSITIVE ? 1 : -1);
  if (shape->links != BASIN_LINKS_FULL)
    remove_links(shape, basin_key_mix_text(key, "links"), projection);
}

BasinWeights *basin_weights_new_random(const BasinModel *model, guint64 seed) {
  if (model->kind && model->kind->draw_weights)
    return model->kind->draw_weights(model, seed);
  BasinWeights *weights = basin_weights_new_zero(model);
  const guint64 links_key = basin_key_mix_text(seed, "weights");
  const guint64 bias_key = basin_key_mix_text(seed, "biases");
  for (guint i = 0; i < model->n_projections; i++)
    draw_projection(model, &model->projections[i], basin_key_mix(links_key, i),
                    &weights->projections[i]);
  for (guint i = 0; i < model->n_pools; i++) {
    const BasinPool *pool = &model->pools[i];
    draw_range(basin_key_mix(bias_key, i), pool->bias == BASIN_BIAS_FIXED ? pool->fixed_bias : 0,
               pool->bias == BASIN_BIAS_LEARNED ? model->training.weight_range : 0, pool->units,
               weights->pools[i].bias);
  }
  return weights;
}

void basin_weights_mirror(BasinWeights *weights, guint projection, guint original) {
  g_free(weights->projections[projection].values);
  weights->projections[projection].values = weights->projections[original].values;
  weights->projections[projection].mirrored = TRUE;
}

static float *dup_values(const BasinProjectionWeights *projection) {
  if (!projection->mirrored)
    return g_memdup2(projection->values, count_cells(projection) * sizeof(float));
  float *values = g_new(float, count_cells(projection));
  for (gsize from = 0; from < projection->senders; from++)
    for (gsize to = 0; to < projection->receivers; to++)
      values[from * projection->receivers + to] =
          basin_projection_weights_get(projection, from, to);
  return values;
}

BasinWeights *basin_weights_copy(const BasinWeights *weights) {
  BasinWeights *copy = g_atomic_rc_box_dup(sizeof *weights, (BasinWeights *)weights);
  copy->projections = g_new(BasinProjectionWeights, weights->n_projections);
  for (guint i = 0; i < weights->n_projections; i++) {
    const BasinProjectionWeights *from = &weights->projections[i];
    copy->projections[i] = *from;
    copy->projections[i].values = dup_values(from);
    copy->projections[i].mirrored = FALSE;
    copy->projections[i].present = g_memdup2(from->present, count_cells(from));
  }
  copy->pools = g_new(BasinPoolWeights, weights->n_pools);
  for (guint i = 0; i < weights->n_pools; i++) {
    const BasinPoolWeights *from = &weights->pools[i];
    copy->pools[i] = *from;
    copy->pools[i].bias = g_memdup2(from->bias, from->units * sizeof(float));
    copy->pools[i].ablated = g_memdup2(from->ablated, from->units);
  }
  return copy;
}

BasinWeights *basin_weights_ref(const BasinWeights *weights) {
  return g_atomic_rc_box_acquire((gpointer)weights);
}

static void clear_weights(gpointer data) {
  BasinWeights *weights = data;
  for (guint i = 0; i < weights->n_projections; i++) {
    if (!weights->projections[i].mirrored)
      g_free(weights->projections[i].values);
    g_free(weights->projections[i].present);
  }
  for (guint i = 0; i < weights->n_pools; i++) {
    g_free(weights->pools[i].bias);
    g_free(weights->pools[i].ablated);
  }
  g_free(weights->projections);
  g_free(weights->pools);
}

void basin_weights_unref(BasinWeights *weights) {
  g_atomic_rc_box_release_full(weights, clear_weights);
}

guint8 *basin_projection_weights_ensure_present(BasinProjectionWeights *projection) {
  if (!projection->present)
    projection->present = memset(g_malloc(count_cells(projection)), 1, count_cells(projection));
  return projection->present;
}

guint8 *basin_pool_weights_ensure_ablated(BasinPoolWeights *pool) {
  if (!pool->ablated)
    pool->ablated = g_malloc0(pool->units);
  return pool->ablated;
}

gsize basin_projection_weights_count_links(const BasinProjectionWeights *projection) {
  const gsize cells = count_cells(projection);
  if (!projection->present)
    return cells;
  gsize links = 0;
  for (gsize i = 0; i < cells; i++)
    links += projection->present[i];
  return links;
}

gboolean basin_weights_are_finite(const BasinWeights *weights) {
  const BasinKernels *kernels = basin_kernels_get();
  for (guint i = 0; i < weights->n_projections; i++)
    if (!kernels->are_finite(count_cells(&weights->projections[i]), weights->projections[i].values))
      return FALSE;
  for (guint i = 0; i < weights->n_pools; i++)
    if (!kernels->are_finite(weights->pools[i].units, weights->pools[i].bias))
      return FALSE;
  return TRUE;
}

static gboolean same_bytes(const void *a, const void *b, gsize size) {
  return a && b ? memcmp(a, b, size) == 0 : a == b;
}

static gboolean same_values(const BasinProjectionWeights *a, const BasinProjectionWeights *b) {
  g_autofree float *turned = a->mirrored == b->mirrored ? NULL : dup_values(a->mirrored ? a : b);
  return same_bytes(turned && a->mirrored ? turned : a->values,
                    turned && b->mirrored ? turned : b->values, count_cells(a) * sizeof(float));
}

gboolean basin_weights_equal(const BasinWeights *a, const BasinWeights *b) {
  if (a->n_projections != b->n_projections || a->n_pools != b->n_pools)
    return FALSE;
  for (guint i = 0; i < a->n_projections; i++) {
    const BasinProjectionWeights *x = &a->projections[i], *y = &b->projections[i];
    if (x->senders != y->senders || x->receivers != y->receivers || !same_values(x, y) ||
        !same_bytes(x->present, y->present, count_cells(x)))
      return FALSE;
  }
  for (guint i = 0; i < a->n_pools; i++) {
    const BasinPoolWeights *x = &a->pools[i], *y = &b->pools[i];
    if (x->units != y->units || !same_bytes(x->bias, y->bias, x->units * sizeof(float)) ||
        !same_bytes(x->ablated, y->ablated, x->units))
      return FALSE;
  }
  return TRUE;
}
