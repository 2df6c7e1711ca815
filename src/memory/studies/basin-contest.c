#include "memory/studies/basin-contest.h"

#include <math.h>

#include "memory/basin-layered.h"
#include "memory/basin-population.h"
#include "memory/basin-symbols.h"
#include "network/basin-limits.h"
#include "numeric/basin-floats.h"
#include "numeric/basin-workers.h"

enum {
  SAMPLES = 10000,
  MOST_TRAINING_NOISE = 4,
  MLP_BATCH = 64,
  MLP_STEPS = 2000
};

#define SILENT 1e-6
#define TRACE_BYTES 32e6 /* of the probes that run together */

const char *const basin_contender_names[] = {"ideal",   "linear",  "nef", "mlp",
                                             "aligned", "spiking", NULL};

static const struct {
  const BasinKind *kind;
  guint hidden;
} contenders[] = {
    [BASIN_CONTENDER_IDEAL] = {&basin_kind_ideal},
    [BASIN_CONTENDER_LINEAR] = {&basin_kind_linear},
    [BASIN_CONTENDER_NEF] = {&basin_kind_nef, 2000},
    [BASIN_CONTENDER_MLP] = {&basin_kind_mlp, 32},
    [BASIN_CONTENDER_ALIGNED] = {&basin_kind_cleanup},
    [BASIN_CONTENDER_SPIKING] = {&basin_kind_spiking},
};

static const BasinProjectionWeights *get_symbols(const BasinContest *contest) {
  return &contest->symbols->projections[basin_memory_get_parts(contest->symbol_model).encoders];
}

/* With `noise` G_MAXUINT, each probe has its own amount, as in training. */
static BasinPairs draw_probes(const BasinContest *contest, guint count, guint noise,
                              BasinRandom *random, guint *answers) {
  const guint dimensions = contest->setup.dimensions;
  BasinPairs pairs = {basin_array_new(count, dimensions), basin_array_new(count, dimensions)};
  for (guint i = 0; i < count; i++) {
    const guint symbol = basin_random_below(random, contest->setup.symbols);
    double *cue = basin_array_row(pairs.cues, i), *target = basin_array_row(pairs.targets, i);
    for (guint unit = 0; unit < dimensions; unit++)
      cue[unit] = target[unit] = basin_projection_weights_get(get_symbols(contest), unit, symbol);
    basin_symbol_blur(
        cue, dimensions,
        noise == G_MAXUINT ? 1 + basin_random_below(random, MOST_TRAINING_NOISE) : noise, random);
    if (answers)
      answers[i] = symbol;
  }
  return pairs;
}

static void scale(BasinArray *array, double factor) {
  for (gsize i = 0; i < basin_array_count(array); i++)
    array->values[i] *= factor;
}

static void train_mlp(const BasinContest *contest, BasinRandom *random) {
  g_autoptr(BasinMlp) mlp = basin_mlp_new_from_weights(contest->model, NULL);
  basin_mlp_draw(mlp, random);
  /* Hidden units start nearly off, as a detector of one symbol should be. */
  for (guint j = 0; j < mlp->b.columns; j++)
    mlp->b.values[j] = -2.5;
  g_autoptr(BasinOptimiser) optimiser =
      basin_optimiser_new(BASIN_METHOD_DESCENT, mlp->count, 0, 0.9);
  const double to_unit_variance = sqrt(contest->setup.dimensions);
  for (guint step = 0; step < MLP_STEPS && !g_cancellable_is_cancelled(contest->setup.cancellable);
       step++) {
    g_auto(BasinPairs) batch = draw_probes(contest, MLP_BATCH, G_MAXUINT, random, NULL);
    scale(batch.cues, to_unit_variance);
    scale(batch.targets, to_unit_variance);
    optimiser->rate = MIN(0.02, 2.0 / mlp->b.columns) * (1 - (double)step / MLP_STEPS);
    BasinMlpProblem problem = {mlp, &(BasinMlpGoal){{batch.cues, batch.targets}}};
    basin_optimiser_step(optimiser, basin_mlp_evaluate, &problem, mlp->parameters);
  }
  scale(&mlp->w, to_unit_variance);
  scale(&mlp->v, 1 / to_unit_variance);
  scale(&mlp->c, 1 / to_unit_variance);
  basin_mlp_store(mlp, contest->model, contest->weights);
}

static void train_linear(const BasinContest *contest, BasinRandom *random) {
  g_auto(BasinPairs) pairs = draw_probes(contest, SAMPLES, G_MAXUINT, random, NULL);
  g_autoptr(BasinArray) inputs = basin_rows_add_constant(pairs.cues);
  g_autoptr(BasinArray) solution =
      basin_array_solve_ridge(inputs, pairs.targets, basin_rates_get_penalty(inputs, 1e-4));
  const guint units = contest->setup.dimensions;
  basin_array_store_floats(&(BasinArray){units, units, solution->values},
                           contest->weights->projections[0].values);
  basin_array_store_floats(&(BasinArray){1, units, basin_array_row(solution, units)},
                           contest->weights->pools[1].bias);
}

static void train_nef(const BasinContest *contest, BasinRandom *random) {
  g_auto(BasinPairs) pairs = draw_probes(contest, SAMPLES, G_MAXUINT, random, NULL);
  g_auto(BasinPopulation) population = basin_population_draw(
      BASIN_NEURON_LIF, contest->setup.hidden, contest->setup.dimensions, 1, random);
  g_autoptr(BasinArray) decoders =
      basin_population_fit(&population, &(BasinSamples){pairs.cues, pairs.targets}, 0.1);
  basin_array_store_floats(population.weights, contest->weights->projections[0].values);
  basin_array_store_floats(population.bias, contest->weights->pools[1].bias);
  basin_array_store_floats(decoders, contest->weights->projections[1].values);
}

static guint count_hidden(const BasinContestSetup *setup) {
  const guint usual = contenders[setup->contender].hidden;
  return usual && setup->hidden ? setup->hidden : usual;
}

gboolean basin_contest_check(const BasinContestSetup *setup, GError **error) {
  const double symbols = setup->symbols, dimensions = setup->dimensions,
               hidden = count_hidden(setup);
  const double per_thread =
      basin_symbols_count_batch(setup->symbols, setup->threads) * symbols + 512 * dimensions;
  const double floats = symbols * (dimensions + 3 * BASIN_NEURONS_PER_SYMBOL) +
                        basin_workers_count(setup->threads) * per_thread;
  double doubles = 0;
  if (setup->contender == BASIN_CONTENDER_LINEAR)
    doubles = 3 * SAMPLES * dimensions + 5 * dimensions * dimensions;
  else if (setup->contender == BASIN_CONTENDER_NEF)
    doubles = SAMPLES * (3 * dimensions + hidden) + 2 * pow(MIN(hidden, SAMPLES), 2) +
              5 * dimensions * hidden;
  else if (setup->contender == BASIN_CONTENDER_MLP)
    doubles = 14 * dimensions * hidden + 4 * MLP_BATCH * (dimensions + hidden);
  return basin_check_room(floats * sizeof(float) + doubles * sizeof(double) + TRACE_BYTES, error);
}

static BasinModel *new_symbol_model(const BasinKind *kind, const BasinContestSetup *setup) {
  BasinMemory *memory = basin_memory_new(
      kind, setup->dimensions, setup->symbols * MAX(kind->hidden_group, 1), setup->dimensions);
  memory->symbols = BASIN_SYMBOLS_RANDOM;
  memory->seed = setup->seed;
  memory->inhibition = setup->inhibition ? BASIN_USUAL_INHIBITION : 0;
  memory->decoders = setup->decoders;
  if (setup->threshold > 0)
    memory->threshold = setup->threshold;
  if (setup->direct)
    memory->input_synapse = 0;
  if (kind->spikes)
    memory->model.ticks_per_interval = BASIN_CONTEST_TIME;
  return &memory->model;
}

BasinContest *basin_contest_new(const BasinContestSetup *setup, GError **error) {
  BasinContestSetup own = *setup;
  own.hidden = count_hidden(setup);
  if (!basin_contest_check(setup, error))
    return NULL;

  g_autoptr(BasinContest) contest = g_new(BasinContest, 1);
  const BasinKind *kind = contenders[own.contender].kind;
  const gboolean aligned = kind->make_patterns != NULL;
  contest->setup = own;
  contest->symbol_model = new_symbol_model(aligned ? kind : &basin_kind_ideal, &own);
  contest->symbols = basin_weights_new_random(contest->symbol_model, own.seed);
  contest->model = aligned
                       ? basin_model_ref(contest->symbol_model)
                       : &basin_memory_new(kind, own.dimensions, own.hidden, own.dimensions)->model;
  contest->weights =
      aligned ? basin_weights_ref(contest->symbols) : basin_weights_new_zero(contest->model);

  BasinRandom random = {basin_key_mix_text(own.seed, "training")};
  if (own.contender == BASIN_CONTENDER_LINEAR)
    train_linear(contest, &random);
  else if (own.contender == BASIN_CONTENDER_NEF)
    train_nef(contest, &random);
  else if (own.contender == BASIN_CONTENDER_MLP)
    train_mlp(contest, &random);
  return g_cancellable_set_error_if_cancelled(own.cancellable, error) ? NULL
                                                                      : g_steal_pointer(&contest);
}

void basin_contest_free(BasinContest *contest) {
  basin_weights_unref(contest->weights);
  basin_weights_unref(contest->symbols);
  basin_model_unref(contest->model);
  basin_model_unref(contest->symbol_model);
  g_free(contest);
}

double basin_latency_measure(const double *curve, guint count) {
  const guint half = count / 2;
  double level = 0;
  for (guint i = half; i < count; i++)
    level += curve[i] / (count - half);
  for (guint i = 0; level > SILENT && i < count; i++)
    if (curve[i] >= 0.9 * level)
      return i + 1;
  return NAN;
}

static BasinTrace *run_probes(const BasinContest *contest, const BasinDamage *damage,
                              const BasinPairs *pairs, guint first, GError **error) {
  g_autoptr(BasinPatternSet) set = basin_pattern_set_new();
  for (guint i = 0; i < pairs->cues->rows; i++) {
    BasinPattern *pattern = basin_pattern_new("", first + i);
    basin_pattern_add_query(pattern, contest->model, 0, basin_array_row(pairs->cues, i), NULL);
    basin_pattern_set_add(set, pattern);
  }
  gboolean pools[3] = {FALSE};
  pools[basin_memory_get_parts(contest->model).output] = TRUE;
  const BasinRun run = {{contest->model, contest->weights, damage},
                        basin_pattern_set_get_all(set),
                        pairs->cues->rows,
                        {BASIN_RECORD(BASIN_FIELD_ACTIVATION), BASIN_EVERY_TICK, pools},
                        .threads = contest->setup.threads,
                        .cancellable = contest->setup.cancellable};
  return basin_run(&run, error);
}

/* Adds to the sums in `accuracy` and in the curve of the output's dot product with the symbol. */
static void score(const BasinContest *contest, const BasinTrace *trace, const BasinPairs *pairs,
                  const guint *answers, BasinAccuracy *accuracy, double *curve) {
  const guint units = contest->setup.dimensions,
              pool = basin_memory_get_parts(contest->model).output;
  g_autoptr(BasinArray) outputs = basin_array_new(trace->n_patterns, units);
  g_autofree float *symbol = g_new(float, units);
  g_autofree float *mean = g_new(float, units);
  for (guint i = 0; i < trace->n_patterns; i++) {
    basin_array_store_floats(&(BasinArray){1, units, basin_array_row(pairs->targets, i)}, symbol);
    memset(mean, 0, units * sizeof(float));
    for (guint state = 1; state <= trace->ticks; state++) {
      const float *output = basin_trace_get(trace, BASIN_FIELD_ACTIVATION, i, state, pool);
      curve[state - 1] += basin_floats_dot(units, output, symbol);
      for (guint unit = 0; state > trace->ticks / 2 && unit < units; unit++)
        mean[unit] += output[unit];
    }
    accuracy->cosine += basin_floats_cosine(units, mean, symbol);
    for (guint unit = 0; unit < units; unit++)
      basin_array_row(outputs, i)[unit] = mean[unit];
  }
  g_autofree BasinNearest *nearest =
      basin_symbols_dup_nearest(&(BasinNetwork){contest->symbol_model, contest->symbols}, outputs,
                                NULL, contest->setup.threads);
  for (guint i = 0; i < trace->n_patterns; i++)
    accuracy->correct += nearest[i].symbol == answers[i] && nearest[i].similarity > SILENT;
}

gboolean basin_contest_measure(const BasinContest *contest, const BasinDamage *damage, guint noise,
                               guint probes, BasinAccuracy *accuracy, GError **error) {
  const guint ticks = basin_model_count_ticks(contest->model);
  const double probe_bytes = (ticks + 9.0) * contest->setup.dimensions * sizeof(float);
  const guint batch = (guint)CLAMP(TRACE_BYTES / probe_bytes, 1, 2000);
  BasinRandom random = {basin_key_mix(basin_key_mix_text(contest->setup.seed, "probes"), noise)};
  g_autofree guint *answers = g_new0(guint, batch);
  double curve[BASIN_CONTEST_TIME] = {0};
  *accuracy = (BasinAccuracy){0};
  for (guint first = 0; first < probes; first += batch) {
    g_auto(BasinPairs) pairs =
        draw_probes(contest, MIN(batch, probes - first), noise, &random, answers);
    g_autoptr(BasinTrace) trace = run_probes(contest, damage, &pairs, first, error);
    if (!trace)
      return FALSE;
    score(contest, trace, &pairs, answers, accuracy, curve);
  }
  accuracy->cosine /= probes;
  accuracy->correct /= probes;
  accuracy->latency = contest->model->kind->spikes ? basin_latency_measure(curve, ticks) : NAN;
  return TRUE;
}
