/* Times the spiking cleanup memory on one core: bench-cleanup [SYMBOLS DIMENSIONS]. */
#include <stdio.h>
#include <stdlib.h>

#include "memory/basin-symbols.h"

enum {
  REPEATS = 7,
  MILLISECONDS = 100,
  NOISE = 2
};

static double get_seconds_since(gint64 start) {
  return (double)(g_get_monotonic_time() - start) / G_USEC_PER_SEC;
}

/* Another noisy symbol at every step. */
static BasinPattern *new_pattern(const BasinModel *model, const BasinWeights *weights) {
  const BasinProjectionWeights *symbols = &weights->projections[0];
  BasinPattern *pattern = basin_pattern_new("", 0);
  BasinRandom random = {1};
  for (guint step = 0; step < MILLISECONDS; step++) {
    g_autoptr(BasinArray) probe =
        basin_symbols_dup(symbols, basin_random_below(&random, symbols->receivers));
    basin_symbol_blur(probe->values, probe->columns, NOISE, &random);
    basin_pattern_add_query(pattern, model, step, probe->values, NULL);
  }
  return pattern;
}

/* Recording the neurons means the net input and rate of every one at every step. */
static double time_run(const BasinNetwork *network, const BasinPattern *pattern, gboolean neurons) {
  const guint fields = BASIN_RECORD(BASIN_FIELD_ACTIVATION) | BASIN_RECORD(BASIN_FIELD_NET_INPUT);
  const BasinRun run = {*network,
                        &pattern,
                        1,
                        {fields, BASIN_EVERY_TICK, (gboolean[]){FALSE, neurons, TRUE}},
                        .threads = 1};
  double best = G_MAXDOUBLE;
  for (guint i = 0; i < REPEATS; i++) {
    const gint64 start = g_get_monotonic_time();
    g_autoptr(BasinTrace) trace = basin_run(&run, NULL);
    const double seconds = get_seconds_since(start);
    best = MIN(best, seconds);
  }
  return best;
}

int main(int argc, char **argv) {
  const guint symbols = argc > 2 ? strtoul(argv[1], NULL, 10) : 10000;
  const guint dimensions = argc > 2 ? strtoul(argv[2], NULL, 10) : 500;
  BasinMemory *memory = basin_memory_new(&basin_kind_spiking, dimensions,
                                         symbols * BASIN_NEURONS_PER_SYMBOL, dimensions);
  g_autoptr(BasinModel) model = &memory->model;
  memory->symbols = BASIN_SYMBOLS_RANDOM;
  model->intervals = MILLISECONDS;
  model->ticks_per_interval = 1;

  g_autoptr(BasinWeights) weights = NULL;
  double build = G_MAXDOUBLE;
  for (guint i = 0; i < REPEATS; i++) {
    g_clear_pointer(&weights, basin_weights_unref);
    const gint64 start = g_get_monotonic_time();
    weights = basin_weights_new_random(model, 1);
    const double seconds = get_seconds_since(start);
    build = MIN(build, seconds);
  }
  g_autoptr(BasinPattern) pattern = new_pattern(model, weights);
  const BasinNetwork network = {model, weights};
  printf("work,best_seconds\nbuild,%.4f\n", build);
  printf("0.1 s simulated,%.4f\n", time_run(&network, pattern, FALSE));
  printf("recording every neuron,%.4f\n", time_run(&network, pattern, TRUE));
  /* Without a synapse to smooth them away, all the probes wake their neurons. */
  memory->input_synapse = 0;
  printf("no input synapse,%.4f\n", time_run(&network, pattern, FALSE));
  return 0;
}
