#include "memory/basin-pupil.h"

#include <math.h>
#include <string.h>

#include "network/basin-limits.h"

static BasinWeights *ref_or_null(const BasinWeights *weights) {
  return weights ? basin_weights_ref(weights) : NULL;
}

gpointer basin_pupil_new(const BasinNetwork *network, const BasinPatternSet *patterns,
                         const BasinProgress *progress, guint threads) {
  g_auto(BasinPairs) pairs = basin_pairs_gather(network->model, basin_pattern_set_get_all(patterns),
                                                basin_pattern_set_count(patterns));
  BasinPupil *pupil = g_new(BasinPupil, 1);
  *pupil = (BasinPupil){*network,
                        pairs.cues->rows,
                        threads,
                        basin_weights_ref(network->weights),
                        ref_or_null(progress->change),
                        ref_or_null(progress->rates)};
  if (basin_model_get_memory(network->model)->whiten)
    pupil->whitening = basin_whitening_fit(pairs.cues);
  return pupil;
}

void basin_pupil_read(gconstpointer data, BasinWeights *weights, BasinProgress *progress) {
  const BasinPupil *pupil = data;
  for (guint i = 0; i < weights->n_projections; i++)
    memcpy(weights->projections[i].values, pupil->weights->projections[i].values,
           basin_model_count_cells(pupil->network.model, i) * sizeof(float));
  for (guint i = 0; i < weights->n_pools; i++)
    memcpy(weights->pools[i].bias, pupil->weights->pools[i].bias,
           weights->pools[i].units * sizeof(float));
  progress->change = ref_or_null(pupil->change);
  progress->rates = ref_or_null(pupil->rates);
}

void basin_pupil_free(gpointer data) {
  BasinPupil *pupil = data;
  basin_whitening_clear(&pupil->whitening);
  g_clear_pointer(&pupil->change, basin_weights_unref);
  g_clear_pointer(&pupil->rates, basin_weights_unref);
  basin_weights_unref(pupil->weights);
  g_free(pupil);
}

gboolean basin_pupil_adopt(BasinPupil *pupil, const BasinWeights *weights, const BasinBatch *batch,
                           BasinErrors *errors) {
  const BasinRun run = {{pupil->network.model, weights, pupil->network.damage},
                        batch->patterns,
                        batch->n_patterns,
                        {.every = BASIN_EVERY_PATTERN, .errors = TRUE},
                        .noise_draw = batch->noise_draw,
                        .threads = pupil->threads,
                        .cancellable = batch->cancellable};
  g_autoptr(BasinTrace) trace = basin_run(&run, NULL);
  if (!trace)
    return FALSE;
  for (guint i = 0; i < batch->n_patterns; i++)
    errors->squared += batch->patterns[i]->frequency > 0 ? trace->errors[i].squared : 0;
  errors->cross_entropy = NAN;
  basin_weights_unref(pupil->weights);
  pupil->network.weights = pupil->weights = basin_weights_ref(weights);
  return TRUE;
}

static guint count_copies(const BasinMemory *memory) {
  return memory->distortion == BASIN_DISTORTION_NONE ? 1 : memory->samples;
}

static void distort(const BasinMemory *memory, guint width, BasinRandom *random, BasinArray *rows) {
  const double amount = memory->distortion_amount;
  if (memory->distortion == BASIN_DISTORTION_NOISE)
    basin_rows_add_noise(rows, amount, random);
  else if (memory->distortion == BASIN_DISTORTION_SHIFTS)
    basin_rows_shift(rows, width, amount, random);
}

BasinExercise basin_exercise_prepare(const BasinPupil *pupil, const BasinBatch *batch) {
  const BasinModel *model = pupil->network.model;
  const BasinMemory *memory = basin_model_get_memory(model);
  const guint cue = basin_memory_get_parts(model).cue, width = model->pools[cue].columns;
  const guint copies = count_copies(memory), units = model->pools[cue].units;
  BasinExercise exercise = {basin_pairs_gather(model, batch->patterns, batch->n_patterns)};
  exercise.inputs = basin_rows_repeat(exercise.clean.cues, copies);
  exercise.targets = basin_rows_repeat(exercise.clean.targets, copies);

  /* Conjugate gradient needs the same samples at every step; the others do best with new ones. */
  const gboolean fresh =
      model->kind == &basin_kind_mlp && memory->optimiser != BASIN_METHOD_CONJUGATE_GRADIENT;
  const guint64 key = basin_key_mix_text(fresh ? batch->noise_draw : memory->seed, "distortion");
  for (guint i = 0; i < exercise.clean.cues->rows; i++)
    distort(memory, width,
            &(BasinRandom){basin_key_mix(key, batch->patterns[exercise.clean.sources[i]]->number)},
            &(BasinArray){copies, units, basin_array_row(exercise.inputs, i * copies)});
  if (memory->tangents == BASIN_DISTORTION_SHIFTS)
    exercise.tangents = basin_rows_dup_shift_tangents(exercise.inputs, width);

  const BasinPoolNoise noise = basin_damage_get_noise(pupil->network.damage, model, cue);
  if (noise.deviation > 0)
    basin_rows_add_noise(exercise.inputs, noise.deviation,
                         &(BasinRandom){basin_key_mix(noise.key, batch->noise_draw)});
  const guint8 *ablated = pupil->weights->pools[cue].ablated;
  basin_rows_silence(exercise.inputs, ablated);
  basin_rows_silence(exercise.clean.cues, ablated);
  if (exercise.tangents)
    basin_rows_silence(exercise.tangents, ablated);

  exercise.samples = (BasinSamples){
      exercise.inputs, exercise.targets,
      memory->tangents == BASIN_DISTORTION_NONE ? 0 : memory->tangent_weight, exercise.tangents};
  return exercise;
}

void basin_exercise_clear(BasinExercise *exercise) {
  basin_pairs_clear(&exercise->clean);
  g_clear_pointer(&exercise->inputs, basin_array_free);
  g_clear_pointer(&exercise->targets, basin_array_free);
  g_clear_pointer(&exercise->tangents, basin_array_free);
}

gboolean basin_layered_check_training(const BasinModel *model, const BasinPatternSet *patterns,
                                      GError **error) {
  const BasinMemory *memory = basin_model_get_memory(model);
  const BasinMemoryParts parts = basin_memory_get_parts(model);
  const double cue = model->pools[parts.cue].units, hidden = model->pools[parts.hidden].units;
  const guint count = basin_pattern_set_count(patterns), every = model->training.update_every;
  double rows = (double)(every ? MIN(every, count) : count) * count_copies(memory), squares = 0;
  if (memory->tangents == BASIN_DISTORTION_SHIFTS)
    rows *= 3;
  else if (memory->tangents == BASIN_DISTORTION_NOISE && model->kind == &basin_kind_nef)
    rows *= 1 + cue;
  else if (memory->tangents == BASIN_DISTORTION_NOISE)
    squares += hidden * hidden;
  if (memory->whiten || memory->solver == BASIN_SOLVER_NORMAL_EQUATIONS)
    squares += cue * cue;
  /* The solvers and the backward pass each hold about this many arrays of a size. */
  const double arrays = 6;
  return basin_memory_check(model, error) && basin_pairs_check(model, patterns, error) &&
         basin_check_room(
             arrays * sizeof(double) * (rows * basin_model_count_units(model) + squares), error);
}
