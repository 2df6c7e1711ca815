/* One case of a sweep on its way through the levels. Scoring a case and reopening one of its
 * trials both go through this, so a reopened trial is the one that was scored. */
#pragma once

#include "analysis/sweeps/basin-sweep.h"
#include "network/basin-trainer.h"

typedef struct {
  const BasinSweep *sweep;
  BasinCaseId id;
  guint reached;         /* levels passed through so far */
  BasinWeights *weights; /* once retrained, they hold the damage */
  BasinDamage *damage;   /* what is still to be laid over them */
  BasinProgress progress;
} BasinPatient;

/* The sweep must have the case's network. */
BasinPatient basin_patient_start(const BasinSweep *sweep, BasinCaseId id);
void basin_patient_clear(BasinPatient *patient);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(BasinPatient, basin_patient_clear)

/* Goes on to a later level, retraining on the way if the course asks for it. */
gboolean basin_patient_advance(BasinPatient *patient, guint level, GCancellable *cancellable,
                               GError **error);
BasinNetwork basin_patient_get_network(const BasinPatient *patient);
/* A cue as it is presented at the level reached. */
BasinPattern *basin_patient_dup_cue(const BasinPatient *patient, guint cue);

/* Trains on one thread, for `epochs` or until the criterion is met. Training that diverges keeps
 * its last good weights and is no error: such a network shows as one that failed to learn. */
BasinWeights *basin_network_train(const BasinNetwork *network, const BasinPatternSet *patterns,
                                  guint epochs, BasinProgress *progress, GCancellable *cancellable,
                                  GError **error);
