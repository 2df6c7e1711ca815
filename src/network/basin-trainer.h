/* Training a network of any kind, a pattern or an epoch at a time.
 *
 * However the work is divided into calls, or between trainers that hand their progress on, the
 * resulting bytes are the same. A trainer is used by one thread at a time. */
#pragma once

#include "network/basin-pattern-set.h"
#include "network/basin-run.h"

/* With the weights, all that is needed to carry on exactly. A new run is `{.seed = seed}`. */
typedef struct {
  guint64 seed;         /* of the pattern order */
  guint epoch;          /* epochs finished */
  guint position;       /* patterns presented in the epoch under way */
  guint learned;        /* of those, how many the weights have been updated for */
  BasinErrors running;  /* summed over these */
  BasinErrors last;     /* of the last finished epoch */
  BasinWeights *change; /* the previous update, for momentum; may be NULL */
  BasinWeights *rates;  /* each weight's own learning rate, where they adapt; may be NULL */
} BasinProgress;

BasinProgress basin_progress_copy(const BasinProgress *progress);
void basin_progress_clear(BasinProgress *progress);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(BasinProgress, basin_progress_clear)

typedef struct {
  guint epoch;
  BasinErrors errors;
} BasinErrorPoint;

typedef struct BasinTrainer BasinTrainer;

/* Any damage becomes part of the trainer's own weights, where severed links and ablated units
 * stay dead; activation noise goes on during training. Fails if there is nothing to learn from. */
BasinTrainer *basin_trainer_new(const BasinNetwork *network, const BasinPatternSet *patterns,
                                const BasinProgress *progress, guint threads, GError **error);
void basin_trainer_free(BasinTrainer *trainer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BasinTrainer, basin_trainer_free)

#define BASIN_REST_OF_EPOCH G_MAXUINT

/* Presents `count` patterns, stopping early at the end of the epoch. When cancelled it returns
 * TRUE soon, keeping every update made. On BASIN_ERROR_DIVERGED the weights and the progress are
 * those from before the call, and the trainer cannot go on. */
gboolean basin_trainer_advance(BasinTrainer *trainer, guint count, GCancellable *cancellable,
                               GError **error);

/* These last until the next advance; take a reference or a copy to keep them. */
const BasinWeights *basin_trainer_get_weights(const BasinTrainer *trainer);
const BasinProgress *basin_trainer_get_progress(const BasinTrainer *trainer);

/* The index of the pattern that comes next. */
guint basin_trainer_get_next_pattern(const BasinTrainer *trainer);
/* That pattern's states, and deltas if asked for, exactly as training will meet them. */
BasinTrace *basin_trainer_preview(const BasinTrainer *trainer, const BasinRecording *recording,
                                  GError **error);
/* Whether an epoch has just ended with its error below the criterion. */
gboolean basin_trainer_has_converged(const BasinTrainer *trainer);
/* The lesions that it was given, with those that are now part of its weights switched off. */
const BasinDamage *basin_trainer_get_remaining_damage(const BasinTrainer *trainer);
