/* How the memories learn: the learner of basin-kind.h, which describes most of these. */
#pragma once

#include "memory/basin-memory.h"
#include "memory/basin-samples.h"

/* The weights go back to single precision after every update, so that a trainer that takes over
 * from a file carries on exactly. */
typedef struct {
  BasinNetwork network; /* with the weights below */
  guint n_pairs;        /* in an epoch */
  guint threads;
  BasinWeights *weights;
  BasinWeights *change, *rates; /* as in BasinProgress */
  BasinWhitening whitening;     /* empty unless the model asks for it */
} BasinPupil;

gpointer basin_pupil_new(const BasinNetwork *network, const BasinPatternSet *patterns,
                         const BasinProgress *progress, guint threads);
void basin_pupil_read(gconstpointer data, BasinWeights *weights, BasinProgress *progress);
void basin_pupil_free(gpointer data);

/* Adopts weights that were found in one step, adding their errors on the batch; unless cancelled.
 */
gboolean basin_pupil_adopt(BasinPupil *pupil, const BasinWeights *weights, const BasinBatch *batch,
                           BasinErrors *errors);

/* A batch as samples, with the model's distortions and tangents and the damage to the cue. */
typedef struct {
  BasinPairs clean;
  BasinArray *inputs, *targets, *tangents;
  BasinSamples samples;
} BasinExercise;

BasinExercise basin_exercise_prepare(const BasinPupil *pupil, const BasinBatch *batch);
void basin_exercise_clear(BasinExercise *exercise);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(BasinExercise, basin_exercise_clear)
gboolean basin_layered_check_training(const BasinModel *model, const BasinPatternSet *patterns,
                                      GError **error);

/* The updates of the linear and NEF memories, in basin-least-squares.c. */
gboolean basin_linear_update(gpointer data, const BasinBatch *batch, BasinErrors *errors);
gboolean basin_nef_update(gpointer data, const BasinBatch *batch, BasinErrors *errors);
/* That of the MLP, in basin-backprop.c. */
gboolean basin_mlp_update(gpointer data, const BasinBatch *batch, BasinErrors *errors);
