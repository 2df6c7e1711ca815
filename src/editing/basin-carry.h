/* Carrying work over from a model to an edited copy of it. */
#pragma once

#include "formats/basin-document.h"

typedef struct {
  const BasinModel *old, *new;
  const int *origins; /* [new pool]: its index in the old model, or -1 */
} BasinRemodel;

/* Where an old pool is now, or -1. */
int basin_remodel_find_pool(const BasinRemodel *remodel, guint old_pool);
/* Whether every pool is where it was, and as large. */
gboolean basin_remodel_keeps_pools(const BasinRemodel *remodel);
/* Whether weights of the old model serve the new one as they are. */
gboolean basin_remodel_keeps_weights(const BasinRemodel *remodel);

/* Each of these gives a reference to what it was given, if that needs no change. */

/* Links and biases that both models have keep their values. The rest come from `fresh`. */
BasinWeightSet *basin_carry_weight_set(const BasinRemodel *remodel, const BasinWeightSet *set,
                                       const BasinWeights *fresh);
/* New units are 0, and what lasted to the end of the run still does. */
BasinPatternSet *basin_carry_patterns(const BasinRemodel *remodel, const BasinPatternSet *patterns);
/* A lesion loses the places that are gone, and goes with the last of them. */
BasinDamage *basin_carry_damage(const BasinRemodel *remodel, const BasinDamage *damage);

/* The old model's tasks, following their pools and labels, less those whose pool is gone. */
GPtrArray *basin_carry_tasks(const BasinRemodel *remodel);
