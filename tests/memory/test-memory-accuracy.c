/* The memories of random symbols, at full size. */
#include <math.h>

#include "memory/basin-binding.h"
#include "memory/basin-samples.h"
#include "memory/basin-symbols.h"
#include "memory/studies/basin-contest.h"

static BasinContest *build(BasinContestSetup setup) {
  setup.seed = 1;
  setup.symbols = setup.symbols ? setup.symbols : 10000;
  setup.dimensions = setup.dimensions ? setup.dimensions : 500;
  return basin_contest_new(&setup, NULL);
}

static BasinAccuracy measure(const BasinContest *contest, guint noise, guint probes) {
  BasinAccuracy accuracy;
  g_assert_true(basin_contest_measure(contest, NULL, noise, probes, &accuracy, NULL));
  g_test_message("%s, %u x %u, noise %u: cosine %.4f, correct %.4f, latency %g",
                 basin_contender_names[contest->setup.contender], contest->setup.symbols,
                 contest->setup.dimensions, noise, accuracy.cosine, accuracy.correct,
                 accuracy.latency);
  return accuracy;
}

static void test_ideal(void) {
  static const double bounds[][3] = {{1, 0.999, 1},   {2, 0.999, 1},  {4, 0.999, 1},
                                     {8, 0.998, 1},   {10, 0.994, 1}, {15, 0.946, 0.976},
                                     {20, 0.82, 0.88}};
  g_autoptr(BasinContest) contest = build((BasinContestSetup){BASIN_CONTENDER_IDEAL});
  for (gsize i = 0; i < G_N_ELEMENTS(bounds); i++) {
    const double correct = measure(contest, (guint)bounds[i][0], 2000).correct;
    g_assert_cmpfloat(correct, >=, bounds[i][1]);
    g_assert_cmpfloat(correct, <=, bounds[i][2]);
  }
}

static void test_aligned(void) {
  static const guint noises[] = {2, 4, 8, 10, 15};
  g_autoptr(BasinContest) ideal = build((BasinContestSetup){BASIN_CONTENDER_IDEAL});
  g_autoptr(BasinContest) plain = build((BasinContestSetup){BASIN_CONTENDER_ALIGNED});
  g_autoptr(BasinContest) inhibited =
      build((BasinContestSetup){BASIN_CONTENDER_ALIGNED, .inhibition = TRUE});
  for (gsize i = 0; i < G_N_ELEMENTS(noises); i++) {
    const BasinAccuracy accuracy = measure(plain, noises[i], 2000);
    g_assert_cmpfloat(MIN(accuracy.cosine, accuracy.correct), >=, noises[i] <= 10 ? 0.99 : 0.925);
    g_assert_cmpfloat_with_epsilon(measure(inhibited, noises[i], 2000).correct,
                                   measure(ideal, noises[i], 2000).correct, 0.015);
  }
}

/* A fixed threshold of 0.3 shuts out the right symbol once the noise is large. */
static void test_high_threshold(void) {
  g_autoptr(BasinContest) contest = build((BasinContestSetup){
      BASIN_CONTENDER_ALIGNED, .decoders = BASIN_DECODERS_STEP, .threshold = 0.3});
  g_assert_cmpfloat(measure(contest, 4, 500).correct, >=, 0.99);
  g_assert_cmpfloat_with_epsilon(measure(contest, 10, 500).correct, 0.464, 0.1);
}

static void test_spiking(void) {
  static const guint latencies[][3] = {{2, 14, 9}, {4, 17, 12}, {8, 23, 17}, {10, 26, 20}};
  for (guint direct = 0; direct < 2; direct++) {
    g_autoptr(BasinContest) contest =
        build((BasinContestSetup){BASIN_CONTENDER_SPIKING, .direct = direct});
    for (gsize i = 0; i < G_N_ELEMENTS(latencies); i++) {
      const BasinAccuracy accuracy = measure(contest, latencies[i][0], 1000);
      g_assert_cmpfloat(fabs(accuracy.latency - latencies[i][1 + direct]), <=, 3);
      g_assert_cmpfloat(MIN(accuracy.cosine, accuracy.correct), >=, 0.99);
    }
  }
}

static BasinAccuracy measure_in_256(BasinContender contender, guint symbols) {
  g_autoptr(BasinContest) contest = build((BasinContestSetup){contender, symbols, 256});
  return measure(contest, 4, 1000);
}

static void test_scaling(void) {
  g_assert_cmpfloat_with_epsilon(measure_in_256(BASIN_CONTENDER_LINEAR, 1024).cosine, 0.47, 0.03);
  g_assert_cmpfloat_with_epsilon(measure_in_256(BASIN_CONTENDER_NEF, 1024).cosine, 0.47, 0.03);
  g_assert_cmpfloat(measure_in_256(BASIN_CONTENDER_MLP, 1024).correct, <, 0.5);
  g_assert_cmpfloat(measure_in_256(BASIN_CONTENDER_ALIGNED, 1024).cosine, >=, 0.98);
  g_assert_cmpfloat(measure_in_256(BASIN_CONTENDER_MLP, 16).cosine, >=, 0.96);
}

static double get_cosine(const BasinArray *a, const BasinArray *b) {
  g_autoptr(BasinArray) product = basin_array_multiply(BASIN_PRODUCT_ABt, a, b);
  return product->values[0] / (basin_array_norm(a) * basin_array_norm(b));
}

static void test_projector(void) {
  static const guint counts[] = {16, 64, 128, 512};
  BasinRandom random = {1};
  for (gsize i = 0; i < G_N_ELEMENTS(counts); i++) {
    g_autoptr(BasinArray) symbols = basin_rows_draw(counts[i], 256, &random);
    for (guint row = 0; row < counts[i]; row++)
      basin_symbol_blur(basin_array_row(symbols, row), 256, 0, NULL);
    g_autoptr(BasinArray) w = basin_array_solve(BASIN_SOLVER_PSEUDO_INVERSE, symbols, symbols);
    double mean = 0;
    for (guint probe = 0; probe < 1000; probe++) {
      g_autoptr(BasinArray) symbol = basin_rows_pick(symbols, &(guint){probe % counts[i]}, 1);
      g_autoptr(BasinArray) cue = basin_array_copy(symbol);
      basin_symbol_blur(cue->values, 256, 2, &random);
      g_autoptr(BasinArray) output = basin_array_multiply(BASIN_PRODUCT_AB, cue, w);
      mean += get_cosine(output, symbol) / 1000;
    }
    g_assert_cmpfloat_with_epsilon(mean, 1 / sqrt(1 + 2.0 * MIN(counts[i], 256) / 256), 0.01);
  }
}

static BasinArray *look_up_letter(const char *name, gpointer words, GError **error) {
  return basin_array_copy(((GPtrArray *)words)->pdata[*name - 'a']);
}

static void test_sentences(void) {
  enum {
    SENTENCES = 2000,
    FILLER = 4
  };
  g_autoptr(BasinContest) contest = build((BasinContestSetup){BASIN_CONTENDER_ALIGNED});
  const BasinProjectionWeights *symbols = &contest->weights->projections[0];
  g_autoptr(BasinPatternSet) set = basin_pattern_set_new();
  g_autoptr(BasinArray) unbound = basin_array_new(SENTENCES, 500);
  g_autofree guint *order = g_new(guint, 10000);
  guint fillers[SENTENCES];
  double before = 0, after = 0, correct = 0;
  for (guint i = 0; i < SENTENCES; i++) {
    g_autoptr(GPtrArray) words = g_ptr_array_new_with_free_func((GDestroyNotify)basin_array_free);
    basin_random_permute(&(BasinRandom){basin_key_mix(1, i)}, 10000, order);
    while (words->len < 6)
      g_ptr_array_add(words, basin_symbols_dup(symbols, order[words->len]));
    g_autoptr(BasinArray) noisy =
        basin_expression_evaluate("(a*b + c*d + e*f) * ~f", look_up_letter, words, NULL);
    fillers[i] = order[FILLER];
    before += get_cosine(noisy, words->pdata[FILLER]) / SENTENCES;
    memcpy(basin_array_row(unbound, i), noisy->values, 500 * sizeof(double));
    basin_pattern_set_add(set, basin_pattern_new("", i));
    basin_pattern_add_query(set->patterns->pdata[i], contest->model, 0, noisy->values, NULL);
  }
  const BasinRun run = {{contest->model, contest->weights},
                        basin_pattern_set_get_all(set),
                        SENTENCES,
                        {BASIN_RECORD(BASIN_FIELD_ACTIVATION), .pools = (gboolean[]){0, 0, 1}}};
  g_autoptr(BasinTrace) trace = basin_run(&run, NULL);
  g_autofree BasinNearest *nearest = basin_symbols_dup_nearest(&run.network, unbound, NULL, 0);
  for (guint i = 0; i < SENTENCES; i++) {
    g_autoptr(BasinArray) filler = basin_symbols_dup(symbols, fillers[i]);
    g_autoptr(BasinArray) cleaned = basin_array_new_from_floats(
        1, 500, basin_trace_get(trace, BASIN_FIELD_ACTIVATION, i, 1, 2));
    after += get_cosine(cleaned, filler) / SENTENCES;
    correct += nearest[i].symbol == fillers[i];
  }
  g_test_message("unbound %.4f, correct %.4f, cleaned %.4f", before, correct / SENTENCES, after);
  g_assert_cmpfloat_with_epsilon(before, 0.5, 0.01);
  g_assert_cmpfloat(correct / SENTENCES, >=, 0.999);
  g_assert_cmpfloat(after, >=, 0.99);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/accuracy/ideal", test_ideal);
  g_test_add_func("/accuracy/aligned", test_aligned);
  g_test_add_func("/accuracy/high-threshold", test_high_threshold);
  g_test_add_func("/accuracy/spiking", test_spiking);
  g_test_add_func("/accuracy/scaling", test_scaling);
  g_test_add_func("/accuracy/projector", test_projector);
  g_test_add_func("/accuracy/sentences", test_sentences);
  return g_test_run();
}
