/* The memories behind the interface that every kind of network shares. */
#include <math.h>

#include "memory/basin-samples.h"
#include "memory/studies/basin-contest.h"
#include "memory/studies/basin-queries.h"
#include "memory/studies/basin-question.h"
#include "memory/studies/basin-tuning.h"
#include "network/basin-error.h"
#include "numeric/basin-floats.h"

enum {
  ITEMS = 6,
  UNITS = 36
};

static BasinMemory *new_memory(const BasinKind *kind, guint outputs) {
  const guint hidden = kind == &basin_kind_linear ? 0 : kind == &basin_kind_mlp ? 12 : 100;
  BasinMemory *memory = basin_memory_new(kind, UNITS, hidden, outputs);
  memory->model.training.epochs = MIN(memory->model.training.epochs, 60);
  return memory;
}

/* Where the sizes differ, each cue has a target of its own; otherwise it has none. */
static BasinPatternSet *new_patterns(const BasinModel *model) {
  const guint outputs = model->pools[model->n_pools - 1].units;
  g_autoptr(BasinArray) cues = basin_rows_draw(ITEMS, UNITS, &(BasinRandom){1});
  g_autoptr(BasinArray) targets = basin_rows_draw(ITEMS, outputs, &(BasinRandom){2});
  BasinPatternSet *set = basin_pattern_set_new();
  for (guint i = 0; i < ITEMS; i++) {
    BasinPattern *pattern = basin_pattern_new("item", i);
    basin_pattern_add_query(pattern, model, 0, basin_array_row(cues, i),
                            outputs == UNITS ? NULL : basin_array_row(targets, i));
    basin_pattern_set_add(set, pattern);
  }
  return set;
}

/* With `hand_over`, every epoch has a new trainer. */
static BasinWeights *train(const BasinModel *model, const BasinPatternSet *set,
                           const BasinDamage *damage, gboolean hand_over) {
  g_autoptr(BasinWeights) start = basin_weights_new_random(model, 1);
  g_autoptr(BasinTrainer) trainer =
      basin_trainer_new(&(BasinNetwork){model, start, damage}, set, &(BasinProgress){1}, 1, NULL);
  for (guint epoch = 0; epoch < model->training.epochs; epoch++) {
    g_assert_true(basin_trainer_advance(trainer, BASIN_REST_OF_EPOCH, NULL, NULL));
    if (hand_over) {
      g_autoptr(BasinTrainer) old = trainer;
      trainer = basin_trainer_new(&(BasinNetwork){model, basin_trainer_get_weights(old)}, set,
                                  basin_trainer_get_progress(old), 1, NULL);
    }
  }
  return basin_weights_ref(basin_trainer_get_weights(trainer));
}

static BasinTrace *run_all(const BasinNetwork *network, const BasinPatternSet *set) {
  return basin_run(&(BasinRun){*network,
                               basin_pattern_set_get_all(set),
                               basin_pattern_set_count(set),
                               {BASIN_RECORD_ALL, .errors = TRUE},
                               .threads = 2},
                   NULL);
}

static const float *get_output(const BasinTrace *trace, guint pattern, guint state) {
  return basin_trace_get(trace, BASIN_FIELD_ACTIVATION, pattern, state, trace->model->n_pools - 1);
}

static void assert_recall(const BasinModel *model, const BasinWeights *weights,
                          const BasinPatternSet *set) {
  g_autoptr(BasinTrace) trace = run_all(&(BasinNetwork){model, weights}, set);
  for (guint i = 0; i < ITEMS; i++) {
    const BasinPattern *pattern = basin_pattern_set_get(set, i);
    const BasinEvent *wanted = &pattern->events[pattern->n_events - 1];
    g_assert_cmpfloat(
        basin_floats_cosine(wanted->units, get_output(trace, i, trace->ticks), wanted->values), >,
        0.97);
  }
}

static void test_learning(gconstpointer kind) {
  for (guint outputs = UNITS; outputs < UNITS + 2; outputs++) {
    g_autoptr(BasinModel) model = &new_memory(kind, outputs)->model;
    g_autoptr(BasinPatternSet) set = new_patterns(model);
    g_autoptr(BasinWeights) weights = train(model, set, NULL, FALSE);
    assert_recall(model, weights, set);
  }
}

static BasinDamage *new_damage(const BasinModel *model, const char *const *lesions) {
  BasinDamage *damage = basin_damage_new();
  for (; *lesions; lesions++)
    g_ptr_array_add(damage->lesions, basin_lesion_parse(model, *lesions, 1, TRUE, NULL));
  return damage;
}

static void assert_same_pattern(const BasinTrace *a, guint pattern, const BasinTrace *b) {
  for (BasinField field = 0; field <= BASIN_FIELD_TARGET; field++)
    for (guint state = 0; state <= a->ticks; state++)
      g_assert_cmpmem(basin_trace_get(a, field, pattern, state, 0), a->width * sizeof(float),
                      basin_trace_get(b, field, 0, state, 0), b->width * sizeof(float));
}

static void test_alone_as_in_batch(gconstpointer kind) {
  g_autoptr(BasinModel) model = &new_memory(kind, UNITS)->model;
  model->intervals = 2;
  g_autoptr(BasinPatternSet) set = new_patterns(model);
  g_autoptr(BasinWeights) weights = train(model, set, NULL, FALSE);
  g_autoptr(BasinDamage) damage =
      new_damage(model, (const char *[]){"sever=0.1", "activation-noise=0.02@cue", NULL});
  const BasinNetwork network = {model, weights, damage};
  g_autoptr(BasinTrace) batch = run_all(&network, set);
  g_autoptr(BasinTrace) alone = basin_run_pattern(&network, basin_pattern_set_get(set, 4), NULL);
  assert_same_pattern(batch, 4, alone);
}

static void test_relearning(gconstpointer kind) {
  g_autoptr(BasinModel) model = &new_memory(kind, UNITS)->model;
  g_autoptr(BasinPatternSet) set = new_patterns(model);
  g_autoptr(BasinDamage) damage = new_damage(model, (const char *[]){"sever=0.02", NULL});
  g_autoptr(BasinWeights) weights = train(model, set, damage, FALSE);
  for (guint i = 0; i < weights->n_projections; i++)
    for (gsize cell = 0; cell < basin_model_count_cells(model, i); cell++)
      g_assert_true(weights->projections[i].present[cell] ||
                    weights->projections[i].values[cell] == 0);
  if (!model->kind->make_patterns)
    assert_recall(model, weights, set);
}

static void test_optimisers_hand_over(void) {
  for (BasinMethod method = 0; method <= BASIN_METHOD_CONJUGATE_GRADIENT; method++) {
    BasinMemory *memory = new_memory(&basin_kind_mlp, UNITS);
    g_autoptr(BasinModel) model = &memory->model;
    memory->optimiser = method;
    memory->whiten = TRUE;
    memory->distortion = memory->tangents = BASIN_DISTORTION_NOISE;
    memory->samples = 3;
    memory->distortion_amount = 0.05;
    model->training.momentum = 0.9;
    model->training.learning_rate = 0.03;
    model->training.epochs = 150;
    g_autoptr(BasinPatternSet) set = new_patterns(model);
    g_autoptr(BasinWeights) at_once = train(model, set, NULL, FALSE);
    g_autoptr(BasinWeights) in_steps = train(model, set, NULL, TRUE);
    g_assert_true(basin_weights_equal(at_once, in_steps));
    assert_recall(model, at_once, set);
  }
}

/* A prior of 0.1 with target noise of 0.3, over six patterns, is a decay of 1.5. */
static void test_prior(void) {
  BasinMemory *prior = new_memory(&basin_kind_mlp, UNITS);
  g_autoptr(BasinModel) with_prior = &prior->model;
  with_prior->training.epochs = 3;
  g_autoptr(BasinModel) with_decay = basin_model_copy(with_prior);
  prior->weight_prior = 0.1;
  prior->target_noise = 0.3;
  with_decay->training.weight_decay = 1.5;
  g_autoptr(BasinPatternSet) set = new_patterns(with_prior);
  g_autoptr(BasinWeights) a = train(with_prior, set, NULL, FALSE);
  g_autoptr(BasinWeights) b = train(with_decay, set, NULL, FALSE);
  for (guint i = 0; i < UNITS; i++)
    g_assert_cmpfloat_with_epsilon(a->projections[0].values[i], b->projections[0].values[i], 1e-6);
}

/* y = x / 2 + 1 from 10 gives 6, 4, 3. */
static void test_rolling(void) {
  g_autoptr(BasinModel) model = &basin_memory_new(&basin_kind_linear, 1, 0, 1)->model;
  model->intervals = 3;
  g_autoptr(BasinWeights) weights = basin_weights_new_zero(model);
  weights->projections[0].values[0] = 0.5f;
  weights->pools[1].bias[0] = 1;
  g_autoptr(BasinPattern) pattern = basin_pattern_new("", 0);
  basin_pattern_add_query(pattern, model, 0, &(double){10}, &(double){2});
  g_autoptr(BasinTrace) trace = basin_run_pattern(&(BasinNetwork){model, weights}, pattern, NULL);
  static const float cues[] = {10, 10, 6, 4}, outputs[] = {0, 6, 4, 3};
  for (guint state = 0; state <= 3; state++) {
    g_assert_cmpfloat(*basin_trace_get(trace, BASIN_FIELD_ACTIVATION, 0, state, 0), ==,
                      cues[state]);
    g_assert_cmpfloat(*get_output(trace, 0, state), ==, outputs[state]);
  }
  g_assert_cmpfloat_with_epsilon(trace->errors[0].squared, (16 + 4 + 1) / 3.0, 1e-12);
}

static BasinModel *new_random_memory(const BasinKind *kind) {
  BasinMemory *memory = basin_memory_new(kind, 200, 3000, 200);
  memory->symbols = BASIN_SYMBOLS_RANDOM;
  memory->probes = 4;
  memory->model.intervals = kind->spikes ? 3 : 1;
  return &memory->model;
}

static void test_damage_without_copy(void) {
  g_autoptr(BasinModel) model = new_random_memory(&basin_kind_cleanup);
  g_autoptr(BasinWeights) weights = basin_weights_new_random(model, 1);
  g_assert_true(weights->projections[0].values == weights->projections[1].values);
  g_autoptr(BasinPatternSet) set = model->kind->make_patterns(model);
  g_autoptr(BasinDamage) damage =
      new_damage(model, (const char *[]){"sever=0.2", "noise=0.01", "ablate=0.3", NULL});
  g_autoptr(BasinWeights) copy = basin_damage_apply(damage, model, weights);
  g_autoptr(BasinTrace) streamed = run_all(&(BasinNetwork){model, weights, damage}, set);
  g_autoptr(BasinTrace) copied =
      basin_run_pattern(&(BasinNetwork){model, copy}, basin_pattern_set_get(set, 2), NULL);
  assert_same_pattern(streamed, 2, copied);
  /* Severing keeps 0.8 of a symbol's energy, and the noise adds 0.8 x 200 x 0.01^2. */
  const float *target = basin_trace_get(streamed, BASIN_FIELD_TARGET, 2, 1, 2);
  g_assert_cmpfloat_with_epsilon(basin_floats_cosine(200, get_output(streamed, 2, 1), target),
                                 0.8 / sqrt(0.816), 0.06);
}

static void test_training_keeps_random_symbols(void) {
  g_autoptr(BasinModel) model = new_random_memory(&basin_kind_cleanup);
  g_autoptr(BasinPatternSet) set = model->kind->make_patterns(model);
  g_autoptr(BasinWeights) drawn = basin_weights_new_random(model, 1);
  g_autoptr(BasinWeights) same = train(model, set, NULL, FALSE);
  g_assert_true(basin_weights_equal(drawn, same));

  double cue[200] = {3, 4};
  basin_pattern_set_add(set, basin_pattern_new("new", 4));
  basin_pattern_add_query(set->patterns->pdata[4], model, 0, cue, NULL);
  g_autoptr(BasinWeights) more = train(model, set, NULL, FALSE);
  g_assert_cmpfloat(basin_projection_weights_get(&more->projections[0], 1, 299), ==, 0.8f);
  g_assert_cmpfloat(basin_projection_weights_get(&more->projections[1], 299, 1), ==, 4);
  g_assert_cmpmem(more->projections[0].values, 299 * sizeof(float), drawn->projections[0].values,
                  299 * sizeof(float));
}

static void test_queries(void) {
  g_autoptr(BasinModel) model = new_random_memory(&basin_kind_spiking);
  g_autoptr(BasinWeights) weights = basin_weights_new_random(model, 1);
  g_autoptr(BasinPatternSet) set = model->kind->make_patterns(model);
  g_autoptr(BasinTrace) trace = run_all(&(BasinNetwork){model, weights}, set);
  g_autoptr(GArray) queries = basin_queries_measure(trace, 0, set);
  g_assert_cmpuint(queries->len, ==, 3);
  static const char *const names[] = {"mouse", "dog", "cat"};
  for (guint i = 0; i < 3; i++) {
    const BasinQuery *query = &g_array_index(queries, BasinQuery, i);
    g_assert_cmpstr(query->name, ==, names[i]);
    g_assert_cmpfloat(query->start, ==, 50 * i);
    g_assert_cmpfloat_with_epsilon(query->latency, 15, 8);
  }
  /* In the last 20 ms, the ten neurons of "cat" fire at roughly 100 Hz. */
  guint late = 0;
  for (guint i = 0; i < trace->spikes[0]->len; i++) {
    const BasinSpike *spike = &g_array_index(trace->spikes[0], BasinSpike, i);
    late += spike->state > 130 && spike->unit.unit < 10;
  }
  g_assert_cmpfloat_with_epsilon(late, 20, 10);
}

static void test_question(void) {
  g_autoptr(BasinModel) model = new_random_memory(&basin_kind_cleanup);
  g_autoptr(BasinWeights) weights = basin_weights_new_random(model, 1);
  static const char *const cases[][3] = {{"chase*verb + dog*subj + cat*obj", "obj", "cat"},
                                         {"Zebra*SUBJ + s99*obj", "subj", "zebra"},
                                         {"(zebra*subj + s99*obj) * ~obj", " ", "s99"}};
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(BasinQuestion) question =
        basin_question_ask(&(BasinNetwork){model, weights}, cases[i][0], cases[i][1], NULL, NULL);
    g_assert_cmpstr(question->answer, ==, cases[i][2]);
    g_assert_cmpfloat(question->candidates[0].before, <, 0.75);
    g_assert_cmpfloat(question->candidates[0].after, >, 0.95);
  }
}

static void test_tuning(void) {
  g_autoptr(BasinModel) model = new_random_memory(&basin_kind_cleanup);
  g_autoptr(BasinWeights) weights = basin_weights_new_random(model, 1);
  g_autoptr(BasinDamage) damage = new_damage(model, (const char *[]){"ablate=1@hidden[11]", NULL});
  g_autofree BasinTuning *intact = basin_tuning_new(&(BasinNetwork){model, weights}, 1);
  g_autofree BasinTuning *damaged = basin_tuning_new(&(BasinNetwork){model, weights, damage}, 1);
  g_assert_cmpfloat_with_epsilon(intact->decoded[BASIN_TUNING_POINTS / 2], 1, 1e-6);
  for (guint j = 0; j < intact->n_curves; j++) {
    g_assert_cmpfloat(intact->rates[j][BASIN_TUNING_POINTS / 5], ==, 0);
    g_assert_cmpfloat_with_epsilon(intact->rates[j][BASIN_TUNING_POINTS - 1], 150, 50);
    g_assert_cmpint(damaged->rates[j][BASIN_TUNING_POINTS - 1] == 0, ==, j == 0);
  }
}

static void test_too_few_neurons(void) {
  g_autoptr(BasinModel) model = &basin_memory_new(&basin_kind_cleanup, UNITS, 50, UNITS)->model;
  g_autoptr(BasinPatternSet) set = new_patterns(model);
  g_autoptr(BasinWeights) weights = basin_weights_new_random(model, 1);
  g_autoptr(GError) error = NULL;
  g_assert_null(
      basin_trainer_new(&(BasinNetwork){model, weights}, set, &(BasinProgress){1}, 1, &error));
  g_assert_nonnull(strstr(error->message, "needs 60 units"));
}

static void add_for_kind(const char *name, const BasinKind *kind, GTestDataFunc test) {
  g_autofree char *path = g_strdup_printf("/%s/%s", kind->name, name);
  g_test_add_data_func(path, kind, test);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  const BasinKind *const kinds[] = {&basin_kind_linear, &basin_kind_mlp,     &basin_kind_nef,
                                    &basin_kind_ideal,  &basin_kind_cleanup, &basin_kind_spiking};
  for (gsize i = 0; i < G_N_ELEMENTS(kinds); i++) {
    add_for_kind("learning", kinds[i], test_learning);
    add_for_kind("alone-as-in-batch", kinds[i], test_alone_as_in_batch);
    add_for_kind("relearning", kinds[i], test_relearning);
  }
  g_test_add_func("/mlp/optimisers-hand-over", test_optimisers_hand_over);
  g_test_add_func("/mlp/prior", test_prior);
  g_test_add_func("/linear/rolling", test_rolling);
  g_test_add_func("/cleanup/damage-without-copy", test_damage_without_copy);
  g_test_add_func("/cleanup/training-keeps-random-symbols", test_training_keeps_random_symbols);
  g_test_add_func("/cleanup/question", test_question);
  g_test_add_func("/cleanup/tuning", test_tuning);
  g_test_add_func("/cleanup/too-few-neurons", test_too_few_neurons);
  g_test_add_func("/spiking/queries", test_queries);
  return g_test_run();
}
