/* How well a memory of random symbols cleans them up. A probe is a symbol plus some other random
 * unit vectors, scaled to unit length. */
#pragma once

#include "memory/basin-memory.h"

typedef enum {
  BASIN_CONTENDER_IDEAL,
  BASIN_CONTENDER_LINEAR,
  BASIN_CONTENDER_NEF,
  BASIN_CONTENDER_MLP,
  BASIN_CONTENDER_ALIGNED,
  BASIN_CONTENDER_SPIKING,
  BASIN_N_CONTENDERS,
} BasinContender;

/* In that order, ending with NULL. */
extern const char *const basin_contender_names[];

/* Zero is the default of every member after the seed. */
typedef struct {
  BasinContender contender;
  guint symbols, dimensions;
  guint seed;
  guint hidden; /* of the NEF, usually 2,000, and the MLP, usually 32 */
  gboolean inhibition;
  BasinDecoders decoders;
  double threshold;
  gboolean direct; /* no synapse between the probe and the spiking neurons */
  guint threads;
  GCancellable *cancellable;
} BasinContestSetup;

typedef struct {
  BasinContestSetup setup;
  BasinModel *model, *symbol_model;
  BasinWeights *weights, *symbols; /* the same, if the memory is aligned */
} BasinContest;

/* Refuses a size that cannot fit in the computer's memory. */
gboolean basin_contest_check(const BasinContestSetup *setup, GError **error);
/* Builds the memory, training it if need be on probes with one to four noise vectors. */
BasinContest *basin_contest_new(const BasinContestSetup *setup, GError **error);
void basin_contest_free(BasinContest *contest);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BasinContest, basin_contest_free)

/* A spiking memory runs for this many milliseconds, and is judged by the mean of the later half. */
#define BASIN_CONTEST_TIME 100

/* A silent output scores 0 on both counts. */
typedef struct {
  double cosine;  /* the mean, of the output with the clean symbol */
  double correct; /* the share of outputs that are nearest to it */
  double latency; /* see basin_latency_measure(); NAN unless the memory spikes */
} BasinAccuracy;

/* The probes depend on the seed and the sizes, not on the memory. `damage` may be NULL. */
gboolean basin_contest_measure(const BasinContest *contest, const BasinDamage *damage, guint noise,
                               guint probes, BasinAccuracy *accuracy, GError **error);

/* The first millisecond, from 1, at which a curve reaches 90% of the mean of its later half; NAN if
 * that mean is not above 0. */
double basin_latency_measure(const double *curve, guint count);
