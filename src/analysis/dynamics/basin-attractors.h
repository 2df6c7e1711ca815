/* Where a network settles for each stored item: the landmarks that other states are judged by. */
#pragma once

#include "network/basin-pattern-set.h"
#include "network/basin-run.h"
#include "numeric/basin-matrix.h"

typedef struct {
  BasinModel *model;
  guint count;
  GStrv names;
  GPtrArray *cues;    /* [item] BasinPattern: the one that stands for it */
  guint units;        /* of all pools */
  float *net_inputs;  /* [item][unit] */
  float *activations; /* [item][unit], 0 where not `compared` */
  guint8 *compared;   /* [unit]: pools that nothing projects to only echo the cue */
  /* The length of a cleanup memory's output says only how strong its cue was. So its states are
   * compared at unit length, and silence is as far from each as a right angle. */
  gboolean by_direction;
  double spacing; /* the median distance from an item to the nearest one that differs */

  BasinMatrix packed; /* [unit][item] */
  double *squares;    /* [item] */
} BasinAttractors;

/* Of an item's cues, the one that ends nearest to all the others stands for it. */
BasinAttractors *basin_attractors_new(const BasinNetwork *network, const BasinPatternSet *patterns,
                                      guint threads, GCancellable *cancellable, GError **error);
BasinAttractors *basin_attractors_ref(const BasinAttractors *attractors);
void basin_attractors_unref(BasinAttractors *attractors);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BasinAttractors, basin_attractors_unref)

/* An item by name, or -1. */
int basin_attractors_find(const BasinAttractors *attractors, const char *name);

/* From the activations of `count` states, laid end to end, to every item: Euclidean, over the
 * compared units. Gives [state][item]. */
float *basin_attractors_dup_distances(const BasinAttractors *attractors, const float *states,
                                      guint count);
