/* The MLP learns by one step of its optimiser for each batch.
 *
 * Its weights always act on the cue as it is. Whitening is a change of variables: the optimiser
 * moves the weights that would act on the whitened cue, and each move is carried back. */
#include "memory/basin-pupil.h"

#include <math.h>

#include "memory/basin-layered.h"

typedef struct {
  const BasinMlp *start;
  const BasinMlp *alive; /* 1 for each weight that may change; NULL if all may */
  const BasinWhitening *whitening;
  BasinMlpGoal goal;
  BasinMlp *moved;
} Step;

static void keep_alive(const Step *step, BasinMlp *mlp) {
  for (gsize i = 0; step->alive && i < mlp->count; i++)
    mlp->parameters[i] *= step->alive->parameters[i];
}

/* With x' = (x - mean) T, a change of W' is a change T W' of W, and -mean T W' of b. */
static void move(const Step *step, double *move_parameters) {
  const BasinMlp by = basin_mlp_view(step->start, move_parameters);
  BasinMlp *moved = step->moved;
  memcpy(moved->parameters, by.parameters, by.count * sizeof(double));
  if (step->whitening->mean) {
    basin_array_multiply_into(BASIN_PRODUCT_AB, step->whitening->transform, &by.w, 0, &moved->w);
    g_autoptr(BasinArray) offset =
        basin_array_multiply(BASIN_PRODUCT_AB, step->whitening->mean, &moved->w);
    for (guint j = 0; j < offset->columns; j++)
      moved->b.values[j] -= offset->values[j];
  }
  keep_alive(step, moved);
  for (gsize i = 0; i < moved->count; i++)
    moved->parameters[i] += step->start->parameters[i];
}

static double evaluate(double *parameters, double *gradient, gpointer data) {
  const Step *step = data;
  move(step, parameters);
  BasinMlp slopes = basin_mlp_view(step->start, gradient);
  const double error = basin_mlp_compute_error(step->moved, &step->goal, &slopes);
  keep_alive(step, &slopes);
  if (step->whitening->mean) {
    g_autoptr(BasinArray) centred =
        basin_array_multiply(BASIN_PRODUCT_AtB, step->whitening->mean, &slopes.b);
    for (gsize i = 0; i < basin_array_count(centred); i++)
      centred->values[i] = slopes.w.values[i] - centred->values[i];
    basin_array_multiply_into(BASIN_PRODUCT_AtB, step->whitening->transform, centred, 0, &slopes.w);
  }
  return error;
}

static gboolean is_ablated(const BasinWeights *weights, guint pool, guint unit) {
  return weights->pools[pool].ablated && weights->pools[pool].ablated[unit];
}

static void mark_alive(const BasinModel *model, const BasinWeights *weights, guint projection,
                       BasinArray *links, BasinArray *bias) {
  const BasinProjection *ends = &model->projections[projection];
  const guint8 *present = weights->projections[projection].present;
  for (guint to = 0; to < links->columns; to++) {
    bias->values[to] = !is_ablated(weights, ends->to, to);
    for (guint from = 0; from < links->rows; from++) {
      const gsize cell = (gsize)from * links->columns + to;
      links->values[cell] = (!present || present[cell]) && !is_ablated(weights, ends->from, from) &&
                            !is_ablated(weights, ends->to, to);
    }
  }
}

static BasinMlp *dup_alive(const BasinModel *model, const BasinWeights *weights) {
  const BasinMemoryParts parts = basin_memory_get_parts(model);
  gboolean damaged =
      weights->projections[parts.encoders].present || weights->projections[parts.decoders].present;
  for (guint pool = 0; pool < weights->n_pools; pool++)
    damaged |= weights->pools[pool].ablated != NULL;
  if (!damaged)
    return NULL;
  BasinMlp *alive = basin_mlp_new_from_weights(model, NULL);
  mark_alive(model, weights, parts.encoders, &alive->w, &alive->b);
  mark_alive(model, weights, parts.decoders, &alive->v, &alive->c);
  return alive;
}

static double get_decay(const BasinPupil *pupil) {
  const BasinMemory *memory = basin_model_get_memory(pupil->network.model);
  return memory->model.training.weight_decay +
         (isnan(memory->weight_prior)
              ? 0
              : basin_decay_from_prior(memory->weight_prior, memory->target_noise, pupil->n_pairs));
}

static BasinArray *dup_hidden_noise(const BasinPupil *pupil, const BasinBatch *batch, guint rows) {
  const BasinModel *model = pupil->network.model;
  const guint hidden = basin_memory_get_parts(model).hidden;
  const BasinPoolNoise noise = basin_damage_get_noise(pupil->network.damage, model, hidden);
  if (noise.deviation == 0)
    return NULL;
  BasinArray *draws = basin_array_new(rows, model->pools[hidden].units);
  basin_rows_add_noise(draws, noise.deviation,
                       &(BasinRandom){basin_key_mix(noise.key, batch->noise_draw)});
  return draws;
}

static void recall(const BasinModel *model, const BasinWeights *kept, double *values) {
  g_autoptr(BasinMlp) mlp = basin_mlp_new_from_weights(model, kept);
  memcpy(values, mlp->parameters, mlp->count * sizeof(double));
}

static void keep(const BasinModel *model, const BasinMlp *shape, double *values,
                 BasinWeights **kept) {
  const BasinMlp mlp = basin_mlp_view(shape, values);
  g_clear_pointer(kept, basin_weights_unref);
  *kept = basin_weights_new_zero(model);
  basin_mlp_store(&mlp, model, *kept);
}

gboolean basin_mlp_update(gpointer data, const BasinBatch *batch, BasinErrors *errors) {
  BasinPupil *pupil = data;
  if (g_cancellable_is_cancelled(batch->cancellable))
    return FALSE;
  const BasinModel *model = pupil->network.model;
  const BasinMethod method = basin_model_get_memory(model)->optimiser;
  g_auto(BasinExercise) exercise = basin_exercise_prepare(pupil, batch);
  if (exercise.inputs->rows == 0)
    return TRUE;
  g_autoptr(BasinArray) noise = dup_hidden_noise(pupil, batch, exercise.inputs->rows);
  g_autoptr(BasinMlp) start = basin_mlp_new_from_weights(model, pupil->weights);
  g_autoptr(BasinMlp) moved = basin_mlp_new_from_weights(model, NULL);
  g_autoptr(BasinMlp) alive = dup_alive(model, pupil->weights);
  Step step = {start, alive, &pupil->whitening, {exercise.samples, get_decay(pupil), noise}, moved};
  keep_alive(&step, start);

  g_autoptr(BasinArray) outputs = basin_mlp_apply(start, exercise.clean.cues);
  errors->squared += pow(basin_array_distance(outputs, exercise.clean.targets), 2);
  errors->cross_entropy = NAN;

  g_autoptr(BasinOptimiser) optimiser = basin_optimiser_new(
      method, start->count, model->training.learning_rate, model->training.momentum);
  g_autofree double *travel = g_new0(double, start->count);
  recall(model, pupil->change, optimiser->change);
  recall(model, pupil->rates, optimiser->rates);
  basin_optimiser_step(optimiser, evaluate, &step, travel);
  move(&step, travel);

  g_autoptr(BasinWeights) before = pupil->weights;
  pupil->network.weights = pupil->weights = basin_weights_copy(before);
  basin_mlp_store(moved, model, pupil->weights);
  keep(model, start, optimiser->change, &pupil->change);
  if (method != BASIN_METHOD_DESCENT)
    keep(model, start, optimiser->rates, &pupil->rates);
  return TRUE;
}
