/* The session as it stands, in a form that a worker can hold. */
#pragma once

#include "analysis/dynamics/basin-attractors.h"
#include "analysis/dynamics/basin-space.h"
#include "app/session/basin-session.h"
#include "app/session/basin-worker.h"

typedef struct BasinIntactCache BasinIntactCache;

typedef struct {
  BasinDocument *document;
  BasinPattern *pattern;
  GBytes *start;
  guint ticks, state;
  GVariant *settings; /* the caller's own; may be NULL */
  BasinIntactCache *cache;
} BasinMoment;

/* Sinks floating `settings`. */
BasinMoment *basin_moment_new(BasinSession *session, GVariant *settings);
void basin_moment_free(gpointer moment);

/* The rest is for the worker's thread. */

BasinTrace *basin_moment_run(const BasinMoment *moment, guint fields, BasinWork *work,
                             GError **error);
BasinTrace *basin_moment_run_intact(const BasinMoment *moment, guint fields, BasinWork *work,
                                    GError **error);
BasinWeights *basin_moment_dup_damaged_weights(const BasinMoment *moment);
/* These are of the intact network, and are remembered for as long as that stays the same, so that
 * moving a lesion's slider costs only what the lesion changes. */
BasinAttractors *basin_moment_dup_attractors(const BasinMoment *moment, BasinWork *work,
                                             GError **error);
BasinSpace *basin_moment_dup_space(const BasinMoment *moment, const char *where, guint pool,
                                   BasinWork *work, GError **error);
