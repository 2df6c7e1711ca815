/* The feedforward memories, as kinds of network.
 *
 * Each has an input pool for the cue, an output pool and, but for the linear one, a hidden pool
 * between them. A tick is one pass; once the cue is released, the next pass starts from the last
 * output, which is called rolling. In the spiking memory a tick is a millisecond. */
#pragma once

#include "memory/basin-optimiser.h"
#include "network/basin-kind.h"
#include "numeric/basin-linalg.h"

extern const BasinKind basin_kind_linear;
extern const BasinKind basin_kind_mlp;
extern const BasinKind basin_kind_nef;
/* These three have hidden units that are aligned with the stored symbols. */
extern const BasinKind basin_kind_ideal;
extern const BasinKind basin_kind_cleanup;
extern const BasinKind basin_kind_spiking;

#define BASIN_NEURONS_PER_SYMBOL 10
#define BASIN_USUAL_INHIBITION 2
#define BASIN_MOST_NOISE 1000 /* vectors added to a probe */

typedef enum {
  BASIN_DISTORTION_NONE,
  BASIN_DISTORTION_NOISE,
  BASIN_DISTORTION_SHIFTS, /* of the cue as a picture, which is the pool's `columns` wide */
} BasinDistortion;

typedef enum {
  BASIN_DECODERS_POSITIVE, /* all equal */
  BASIN_DECODERS_STEP,
  BASIN_DECODERS_RAMP,
} BasinDecoders;

/* In that order, ending with NULL. */
extern const char *const basin_decoders_names[];

typedef enum {
  BASIN_SYMBOLS_LEARNED,
  BASIN_SYMBOLS_RANDOM, /* unit vectors, drawn from the seed */
} BasinSymbolSource;

/* docs/formats.md explains each option under its key. */
typedef struct {
  BasinModel model;
  guint seed;

  BasinSolver solver;
  BasinMethod optimiser;
  gboolean whiten;
  double weight_prior, target_noise;
  double regularisation, radius;
  BasinDistortion tangents;
  double tangent_weight;
  BasinDistortion distortion;
  double distortion_amount;
  guint samples;

  BasinSymbolSource symbols;
  guint probes, noise;
  double threshold, inhibition;
  BasinDecoders decoders;
  double input_synapse; /* milliseconds */
} BasinMemory;

gboolean basin_model_is_memory(const BasinModel *model);

static inline const BasinMemory *basin_model_get_memory(const BasinModel *model) {
  return (const BasinMemory *)model;
}

/* With the pools "cue", "hidden" (unless `hidden` is 0) and "output". Release its `model`. */
BasinMemory *basin_memory_new(const BasinKind *kind, guint cue, guint hidden, guint output);

/* Refuses a model whose pools, projections or options its kind cannot run. */
gboolean basin_memory_check(const BasinModel *model, GError **error);

/* Pools and projections. In a linear memory, `hidden` is the cue and `encoders` the decoders. */
typedef struct {
  guint cue, hidden, output;
  guint encoders, decoders;
} BasinMemoryParts;

BasinMemoryParts basin_memory_get_parts(const BasinModel *model);

/* What each pattern associates: its last cue with its last target or, if it has no target, with
 * itself. Units without a value are 0. Patterns of frequency 0 are only for testing, and make no
 * pair. */
typedef struct {
  BasinArray *cues, *targets;
  guint *sources; /* [pair]: its index among the patterns; may be NULL */
} BasinPairs;

BasinPairs basin_pairs_gather(const BasinModel *model, const BasinPattern *const *patterns,
                              guint count);
void basin_pairs_clear(BasinPairs *pairs);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(BasinPairs, basin_pairs_clear)
/* Refuses patterns that make no pair. */
gboolean basin_pairs_check(const BasinModel *model, const BasinPatternSet *patterns,
                           GError **error);

/* Presents a cue for one interval, with a target from then on. `target` may be NULL. */
void basin_pattern_add_query(BasinPattern *pattern, const BasinModel *model, guint interval,
                             const double *cue, const double *target);

/* For any model: the output pool of a memory that can give back its own cue, or else -1. */
int basin_model_find_echo_pool(const BasinModel *model);
/* In such a memory, makes a pattern's cue its target too, if it has none and is to be learned. */
void basin_pattern_add_echo(BasinPattern *pattern, const BasinModel *model);
