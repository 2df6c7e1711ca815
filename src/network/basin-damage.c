#include "network/basin-damage.h"

#include <math.h>
#include <string.h>

#include "numeric/basin-kernels.h"
#include "numeric/basin-random.h"

/* Links damaged at a time, with their draws on the stack. */
#define STRETCH 1024

typedef enum {
  SITE_LINKS,
  SITE_BIAS,
  SITE_UNITS,
} SiteKind;

typedef struct {
  SiteKind kind;
  guint index; /* a projection for links, else a pool */
} Site;

BasinDamage *basin_damage_new(void) {
  BasinDamage *damage = g_atomic_rc_box_new0(BasinDamage);
  damage->lesions = g_ptr_array_new_with_free_func((GDestroyNotify)basin_lesion_free);
  return damage;
}

static guint count_lesions(const BasinDamage *damage) {
  return damage ? damage->lesions->len : 0;
}

BasinDamage *basin_damage_copy(const BasinDamage *damage) {
  BasinDamage *copy = basin_damage_new();
  if (damage) {
    copy->network = damage->network;
    copy->repeat = damage->repeat;
  }
  for (guint i = 0; i < count_lesions(damage); i++)
    g_ptr_array_add(copy->lesions, basin_lesion_copy(damage->lesions->pdata[i]));
  return copy;
}

BasinDamage *basin_damage_ref(const BasinDamage *damage) {
  return damage ? g_atomic_rc_box_acquire((gpointer)damage) : NULL;
}

static void clear_damage(gpointer data) {
  const BasinDamage *damage = data;
  g_ptr_array_unref(damage->lesions);
}

void basin_damage_unref(BasinDamage *damage) {
  if (damage)
    g_atomic_rc_box_release_full(damage, clear_damage);
}

static gboolean is_harmful(const BasinLesion *lesion) {
  return lesion->amount != basin_lesion_kind_get_info(lesion->kind)->harmless;
}

/* The lesion at this position, or NULL if it changes nothing. */
static const BasinLesion *get_active(const BasinDamage *damage, guint position) {
  const BasinLesion *lesion = damage->lesions->pdata[position];
  return basin_lesion_is_active(lesion) ? lesion : NULL;
}

gboolean basin_damage_is_active(const BasinDamage *damage) {
  for (guint i = 0; i < count_lesions(damage); i++)
    if (get_active(damage, i))
      return TRUE;
  return FALSE;
}

static guint64 get_key(const BasinDamage *damage, guint position, Site site) {
  const BasinLesion *lesion = damage->lesions->pdata[position];
  const guint parts[] = {position, damage->network, damage->repeat, site.kind, site.index};
  guint64 key = basin_key_mix_text(lesion->seed, "lesion");
  for (gsize i = 0; i < G_N_ELEMENTS(parts); i++)
    key = basin_key_mix(key, parts[i]);
  return key;
}

static gboolean covers(const BasinLesion *lesion, const BasinModel *model, Site site) {
  return site.kind == SITE_LINKS ? basin_lesion_covers_projection(lesion, model, site.index)
                                 : basin_lesion_covers_bias(lesion, model, site.index);
}

static void damage_stretch(const BasinLesion *lesion, guint64 key, gsize first, gsize count,
                           float *values, guint8 *present) {
  const BasinKernels *kernels = basin_kernels_get();
  const float amount = (float)lesion->amount;
  float draws[STRETCH];
  switch (lesion->kind) {
  case BASIN_LESION_SEVER:
    kernels->uniforms(key, first, count, draws);
    kernels->drop(count, draws, amount, values, present);
    break;
  case BASIN_LESION_NOISE:
    kernels->gaussians(key, first, count, draws);
    kernels->perturb(count, draws, amount, 0, present, values);
    break;
  case BASIN_LESION_UNIFORM_NOISE:
    kernels->uniforms(key, first, count, draws);
    kernels->perturb(count, draws, 2 * amount, -amount, present, values);
    break;
  case BASIN_LESION_SCALE:
    for (gsize i = 0; i < count; i++)
      values[i] *= amount;
    break;
  default:
    g_assert_not_reached();
  }
}

static void damage_weights(const BasinDamage *damage, const BasinModel *model, Site site,
                           gsize first, gsize count, float *values, guint8 *present) {
  /* Even with no mask to keep, later noise must not revive a link that was just severed. */
  g_autofree guint8 *own_mask = NULL;
  for (guint position = 0; position < count_lesions(damage); position++) {
    const BasinLesion *lesion = get_active(damage, position);
    if (!lesion || !covers(lesion, model, site))
      continue;
    if (!present) {
      own_mask = g_malloc(MAX(count, 1));
      present = memset(own_mask, 1, count);
    }
    const guint64 key = get_key(damage, position, site);
    for (gsize i = 0; i < count; i += STRETCH)
      damage_stretch(lesion, key, first + i, MIN(STRETCH, count - i), values + i, present + i);
  }
}

void basin_damage_apply_to_links(const BasinDamage *damage, const BasinModel *model,
                                 guint projection, gsize first, gsize count, float *values,
                                 guint8 *present) {
  damage_weights(damage, model, (Site){SITE_LINKS, projection}, first, count, values, present);
}

void basin_damage_apply_to_bias(const BasinDamage *damage, const BasinModel *model, guint pool,
                                float *bias) {
  damage_weights(damage, model, (Site){SITE_BIAS, pool}, 0, model->pools[pool].units, bias, NULL);
}

static void mark_ablated(const BasinDamage *damage, guint position, const BasinModel *model,
                         guint pool, guint8 *ablated) {
  const BasinLesion *lesion = damage->lesions->pdata[position];
  const guint units = model->pools[pool].units;
  if (basin_lesion_covers_pool(lesion, model, pool)) {
    g_autofree float *draws = g_new(float, units);
    basin_kernels_get()->uniforms(get_key(damage, position, (Site){SITE_UNITS, pool}), 0, units,
                                  draws);
    for (guint unit = 0; unit < units; unit++)
      ablated[unit] |= draws[unit] < lesion->amount;
  }
  for (guint i = 0; i < lesion->places->len; i++) {
    const BasinPlace *place = &g_array_index(lesion->places, BasinPlace, i);
    if (place->unit > 0 && place->unit <= units && lesion->amount > 0 &&
        g_str_equal(place->pool, model->pools[pool].name))
      ablated[place->unit - 1] = 1;
  }
}

gboolean basin_damage_apply_to_units(const BasinDamage *damage, const BasinModel *model, guint pool,
                                     guint8 *ablated) {
  for (guint position = 0; position < count_lesions(damage); position++) {
    const BasinLesion *lesion = get_active(damage, position);
    if (lesion && lesion->kind == BASIN_LESION_ABLATE)
      mark_ablated(damage, position, model, pool, ablated);
  }
  return memchr(ablated, 1, model->pools[pool].units) != NULL;
}

BasinWeights *basin_damage_apply(const BasinDamage *damage, const BasinModel *model,
                                 const BasinWeights *intact) {
  if (!basin_damage_is_active(damage))
    return basin_weights_ref(intact);

  BasinWeights *damaged = basin_weights_copy(intact);
  for (guint i = 0; i < damaged->n_projections; i++) {
    BasinProjectionWeights *projection = &damaged->projections[i];
    const gsize cells = (gsize)projection->senders * projection->receivers;
    guint8 *present = basin_projection_weights_ensure_present(projection);
    basin_damage_apply_to_links(damage, model, i, 0, cells, projection->values, present);
    if (!memchr(present, 0, cells))
      g_clear_pointer(&projection->present, g_free);
  }
  for (guint i = 0; i < damaged->n_pools; i++) {
    BasinPoolWeights *pool = &damaged->pools[i];
    basin_damage_apply_to_bias(damage, model, i, pool->bias);
    if (!basin_damage_apply_to_units(damage, model, i, basin_pool_weights_ensure_ablated(pool)))
      g_clear_pointer(&pool->ablated, g_free);
  }
  return damaged;
}

BasinPoolNoise basin_damage_get_noise(const BasinDamage *damage, const BasinModel *model,
                                      guint pool) {
  BasinPoolNoise noise = {0};
  for (guint position = 0; position < count_lesions(damage); position++) {
    const BasinLesion *lesion = get_active(damage, position);
    if (lesion && lesion->kind == BASIN_LESION_ACTIVATION_NOISE &&
        basin_lesion_covers_pool(lesion, model, pool)) {
      noise.deviation = hypot(noise.deviation, lesion->amount);
      noise.key = basin_key_mix(noise.key, get_key(damage, position, (Site){SITE_UNITS, pool}));
    }
  }
  return noise;
}

static void count_link_hits(const BasinDamage *damage, guint position, const BasinModel *model,
                            Site site, gsize cells, const guint8 *present, BasinHits *hits) {
  const BasinLesion *lesion = damage->lesions->pdata[position];
  if (!covers(lesion, model, site))
    return;
  const float share =
      lesion->kind == BASIN_LESION_SEVER ? (float)lesion->amount : (float)is_harmful(lesion);
  const guint64 key = get_key(damage, position, site);
  float draws[STRETCH];
  for (gsize first = 0; first < cells; first += STRETCH) {
    const gsize count = MIN(STRETCH, cells - first);
    basin_kernels_get()->uniforms(key, first, count, draws);
    for (gsize i = 0; i < count; i++) {
      const gboolean exists = !present || present[first + i];
      hits->covered += exists;
      hits->hit += exists & (draws[i] < share);
    }
  }
}

static void count_unit_hits(const BasinDamage *damage, guint position, const BasinModel *model,
                            guint pool, BasinHits *hits) {
  const BasinLesion *lesion = damage->lesions->pdata[position];
  const guint units = model->pools[pool].units;
  const gboolean whole = basin_lesion_covers_pool(lesion, model, pool);
  gsize hit = whole && is_harmful(lesion) ? units : 0;
  if (lesion->kind == BASIN_LESION_ABLATE) {
    g_autofree guint8 *ablated = g_malloc0(units);
    mark_ablated(damage, position, model, pool, ablated);
    hit = 0;
    for (guint unit = 0; unit < units; unit++)
      hit += ablated[unit];
  }
  hits->hit += hit;
  hits->covered += whole || hit > 0 ? units : 0;
}

BasinHits basin_damage_count_hits(const BasinDamage *damage, guint position,
                                  const BasinModel *model, const BasinWeights *intact) {
  BasinHits hits = {0};
  for (guint i = 0; i < intact->n_projections; i++) {
    const BasinProjectionWeights *projection = &intact->projections[i];
    count_link_hits(damage, position, model, (Site){SITE_LINKS, i},
                    (gsize)projection->senders * projection->receivers, projection->present, &hits);
  }
  for (guint i = 0; i < model->n_pools; i++) {
    count_link_hits(damage, position, model, (Site){SITE_BIAS, i}, model->pools[i].units, NULL,
                    &hits);
    count_unit_hits(damage, position, model, i, &hits);
  }
  return hits;
}
