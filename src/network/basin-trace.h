/* What a run recorded. Views draw traces and never compute them. */
#pragma once

#include "network/basin-model.h"
#include "network/basin-pattern.h"

typedef enum {
  BASIN_FIELD_ACTIVATION,
  BASIN_FIELD_NET_INPUT,
  BASIN_FIELD_CLAMP,      /* NAN where a unit is free; ablated units are held at 0 */
  BASIN_FIELD_SOFT_INPUT, /* NAN where there is none */
  BASIN_FIELD_TARGET,     /* NAN where there is none */
  BASIN_FIELD_DELTA,      /* asking for it runs the backward pass */
  BASIN_N_FIELDS,
} BasinField;

#define BASIN_RECORD(field) (1u << (field))
#define BASIN_RECORD_FORWARD (BASIN_RECORD(BASIN_FIELD_DELTA) - 1)
#define BASIN_RECORD_ALL (BASIN_RECORD(BASIN_N_FIELDS) - 1)

typedef enum {
  BASIN_EVERY_TICK,
  BASIN_EVERY_INTERVAL, /* state 0, then the end of each interval, and the last state */
  BASIN_EVERY_PATTERN,  /* the last state alone */
} BasinEvery;

/* Ask for no more than is needed: what is not recorded may not even be computed. */
typedef struct {
  guint fields; /* BASIN_RECORD() bits */
  BasinEvery every;
  const gboolean *pools; /* one flag per pool; NULL records all */
  gboolean errors;
} BasinRecording;

typedef struct {
  guint state;
  BasinUnit unit;
} BasinSpike;

/* In a memory that holds more symbols than it has patterns: the one that drives the output most. */
typedef struct {
  guint symbol;
  float cosine; /* of the output with it, as it was stored */
} BasinRecall;

/* Both are scaled by dt and ignore the margin. Unbounded outputs have no cross-entropy: NAN. */
typedef struct {
  double squared, cross_entropy;
} BasinErrors;

typedef struct {
  BasinModel *model;
  BasinPattern **patterns;
  guint n_patterns;
  guint ticks; /* the number of the last state */
  BasinEvery every;
  BasinErrors *errors; /* [pattern], or NULL */
  guint8 *ablated;     /* [unit], all pools end to end */
  GArray *
      *spikes; /* [pattern] BasinSpike in time order; NULL but for every tick of a spiking kind */

  /* Storage; read it through basin_trace_get(). */
  guint n_states;
  gsize width;
  gssize *offsets;               /* [pool] in a row, or -1 */
  BasinRecall *recalls;          /* [pattern][recorded state], or NULL */
  float *fields[BASIN_N_FIELDS]; /* [pattern][recorded state][width], or NULL */
} BasinTrace;

/* For a kind of network to fill. Fails if it would pass the limit on a trace's size. */
BasinTrace *basin_trace_new(const BasinModel *model, const BasinPattern *const *patterns,
                            guint n_patterns, guint ticks, const BasinRecording *recording,
                            GError **error);
BasinTrace *basin_trace_ref(const BasinTrace *trace);
void basin_trace_unref(BasinTrace *trace);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BasinTrace, basin_trace_unref)

gboolean basin_trace_has_state(const BasinTrace *trace, guint state);
gboolean basin_trace_has_pool(const BasinTrace *trace, guint pool);
/* A pool's values, or NULL if they were not recorded. `pattern` counts within the run. The
 * recorded pools of a state lie end to end. */
const float *basin_trace_get(const BasinTrace *trace, BasinField field, guint pattern, guint state,
                             guint pool);
/* One of those values, or NAN. */
float basin_trace_get_value(const BasinTrace *trace, BasinField field, guint pattern, guint state,
                            BasinUnit unit);
/* NULL if the network has none, or the state was not recorded. */
BasinRecall *basin_trace_get_recall(const BasinTrace *trace, guint pattern, guint state);

/* A flag for each of the pool's units. */
const guint8 *basin_trace_get_ablated(const BasinTrace *trace, guint pool);
/* Stores a pool's values if they are being recorded. NULL stands for none: NAN, or 0 for deltas. */
void basin_trace_put(BasinTrace *trace, BasinField field, guint pattern, guint state, guint pool,
                     const float *values);
