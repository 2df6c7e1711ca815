/* The linear and NEF memories learn in one step, by solving for the weights into the output. */
#include "memory/basin-pupil.h"

#include "memory/basin-population.h"

typedef struct {
  const BasinArray *activities, *targets;
  BasinSolver solver;
  double penalty;
} Problem;

static BasinArray *solve(const Problem *problem, const BasinArray *x, const BasinArray *y) {
  return problem->penalty > 0 ? basin_array_solve_ridge(x, y, problem->penalty)
                              : basin_array_solve(problem->solver, x, y);
}

/* Once links are severed, each output has senders of its own, and so a problem of its own. */
static BasinArray *solve_around_damage(const Problem *problem, const BasinProjectionWeights *links,
                                       GCancellable *cancellable) {
  if (!links->present)
    return solve(problem, problem->activities, problem->targets);
  const guint rows = problem->targets->rows, columns = problem->activities->columns;
  BasinArray *weights = basin_array_new(columns, links->receivers);
  g_autofree guint8 *severed = g_malloc0(columns);
  for (guint to = 0; to < links->receivers && !g_cancellable_is_cancelled(cancellable); to++) {
    for (guint from = 0; from < links->senders; from++)
      severed[from] = !links->present[(gsize)from * links->receivers + to];
    g_autoptr(BasinArray) x = basin_array_copy(problem->activities);
    g_autoptr(BasinArray) y = basin_array_new(rows, 1);
    basin_rows_silence(x, severed);
    for (guint row = 0; row < rows; row++)
      y->values[row] = basin_array_row(problem->targets, row)[to];
    g_autoptr(BasinArray) column = solve(problem, x, y);
    for (guint from = 0; from < columns; from++)
      basin_array_row(weights, from)[to] = severed[from] ? 0 : column->values[from];
  }
  return weights;
}

/* A last activity beyond the senders' is the constant unit, whose weights are the biases. */
static gboolean learn(BasinPupil *pupil, const Problem *problem, const BasinBatch *batch,
                      BasinErrors *errors) {
  const BasinMemoryParts parts = basin_memory_get_parts(pupil->network.model);
  g_autoptr(BasinWeights) weights = basin_weights_copy(pupil->weights);
  BasinProjectionWeights *links = &weights->projections[parts.decoders];
  g_autoptr(BasinArray) solution = solve_around_damage(problem, links, batch->cancellable);
  basin_array_store_floats(&(BasinArray){links->senders, links->receivers, solution->values},
                           links->values);
  for (guint to = 0; to < links->receivers; to++)
    weights->pools[parts.output].bias[to] =
        solution->rows > links->senders ? (float)basin_array_row(solution, links->senders)[to] : 0;
  return basin_pupil_adopt(pupil, weights, batch, errors);
}

gboolean basin_linear_update(gpointer data, const BasinBatch *batch, BasinErrors *errors) {
  BasinPupil *pupil = data;
  g_auto(BasinExercise) exercise = basin_exercise_prepare(pupil, batch);
  g_autoptr(BasinArray) inputs = basin_rows_add_constant(exercise.inputs);
  const BasinSolver solver = basin_model_get_memory(pupil->network.model)->solver;
  return learn(pupil, &(Problem){inputs, exercise.targets, solver}, batch, errors);
}

gboolean basin_nef_update(gpointer data, const BasinBatch *batch, BasinErrors *errors) {
  BasinPupil *pupil = data;
  const BasinModel *model = pupil->network.model;
  const BasinMemoryParts parts = basin_memory_get_parts(model);
  const BasinProjectionWeights *encoders = &pupil->weights->projections[parts.encoders];
  const BasinPoolWeights *neurons = &pupil->weights->pools[parts.hidden];
  const BasinPoolNoise noise = basin_damage_get_noise(pupil->network.damage, model, parts.hidden);
  g_auto(BasinPopulation) population = {
      BASIN_NEURON_LIF,
      basin_array_new_from_floats(encoders->senders, encoders->receivers, encoders->values),
      basin_array_new_from_floats(1, neurons->units, neurons->bias), noise.deviation,
      basin_key_mix(noise.key, batch->noise_draw)};

  g_auto(BasinExercise) exercise = basin_exercise_prepare(pupil, batch);
  g_auto(BasinDecoding) decoding = basin_population_pose(
      &population, &exercise.samples, basin_model_get_memory(model)->regularisation);
  basin_rows_silence(decoding.rates, neurons->ablated);
  return learn(pupil, &(Problem){decoding.rates, decoding.targets, .penalty = decoding.penalty},
               batch, errors);
}
