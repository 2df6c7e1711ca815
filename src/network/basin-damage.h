/* A stack of lesions, and its effect on weights.
 *
 * A link's draw depends on the lesion's seed and position, the network, the repeat and the link,
 * never on the amount: more damage contains less. Every function takes NULL as "intact". */
#pragma once

#include "network/basin-lesion.h"
#include "network/basin-weights.h"

typedef struct {
  GPtrArray *lesions; /* BasinLesion, applied in order */
  guint network;      /* these two number a sweep's draws, and are otherwise 0 */
  guint repeat;
} BasinDamage;

BasinDamage *basin_damage_new(void);
BasinDamage *basin_damage_copy(const BasinDamage *damage);
BasinDamage *basin_damage_ref(const BasinDamage *damage);
void basin_damage_unref(BasinDamage *damage);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BasinDamage, basin_damage_unref)

/* Whether any lesion is switched on with an amount that changes something. */
gboolean basin_damage_is_active(const BasinDamage *damage);

/* The weights as the lesions leave them, with severed links and ablated units in the masks.
 * Activation noise is no property of weights, and is not in them. */
BasinWeights *basin_damage_apply(const BasinDamage *damage, const BasinModel *model,
                                 const BasinWeights *intact);

/* The pieces of that, for networks too large to copy. `values` holds links `first` to
 * `first + count - 1` of a projection; `present` may be NULL. */
void basin_damage_apply_to_links(const BasinDamage *damage, const BasinModel *model,
                                 guint projection, gsize first, gsize count, float *values,
                                 guint8 *present);
void basin_damage_apply_to_bias(const BasinDamage *damage, const BasinModel *model, guint pool,
                                float *bias);
/* Sets `ablated[unit]` for the units that are hit, and says whether any is. */
gboolean basin_damage_apply_to_units(const BasinDamage *damage, const BasinModel *model, guint pool,
                                     guint8 *ablated);

typedef struct {
  double deviation; /* of all activation noise on the pool together; 0 if there is none */
  guint64 key;
} BasinPoolNoise;

BasinPoolNoise basin_damage_get_noise(const BasinDamage *damage, const BasinModel *model,
                                      guint pool);

/* Links or units. */
typedef struct {
  gsize hit, covered;
} BasinHits;

/* What lesion `position` does to the intact weights, whether or not it is switched on. */
BasinHits basin_damage_count_hits(const BasinDamage *damage, guint position,
                                  const BasinModel *model, const BasinWeights *intact);
