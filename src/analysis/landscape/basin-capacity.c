#include "analysis/landscape/basin-capacity.h"

#include <math.h>

#include "analysis/landscape/basin-hebb.h"
#include "network/basin-trainer.h"
#include "numeric/basin-random.h"

enum {
  FEWEST_UNITS = 20,
  MOST_UNITS = 400,
  UNITS_PER_PATTERN = 20, /* at the first level */
};

gboolean basin_capacity_applies(const BasinModel *model) {
  return basin_hebb_applies(model) && model->intervals > 1 &&
         model->pools[0].units >= FEWEST_UNITS && model->pools[0].units <= MOST_UNITS;
}

/* The targets depend on the key alone; each round flips other units of the cues. */
static BasinPatternSet *draw_patterns(const BasinModel *model, guint count, guint64 key,
                                      guint round) {
  const guint units = model->pools[0].units, half = model->intervals / 2;
  BasinRandom bits = {key}, flips = {basin_key_mix(key, round)};
  g_autofree guint *order = g_new(guint, units);
  BasinPatternSet *patterns = basin_pattern_set_new();
  for (guint p = 0; p < count; p++) {
    BasinPattern *pattern = basin_pattern_new("", p);
    float *cue = basin_pattern_add_event(pattern, BASIN_EVENT_HARD, 0, units, 0, 1)->values;
    float *target = basin_pattern_add_event(pattern, BASIN_EVENT_TARGET, 0, units, half,
                                            model->intervals - half)
                        ->values;
    for (guint u = 0; u < units; u++)
      cue[u] = target[u] = basin_random_below(&bits, 2);
    basin_random_permute(&flips, units, order);
    for (guint i = 0; i < units * BASIN_CAPACITY_FLIPPED / 100; i++)
      cue[order[i]] = 1 - cue[order[i]];
    basin_pattern_set_add(patterns, pattern);
  }
  return patterns;
}

/* A derivative sums over the senders and the ticks, so the rate shrinks with both. */
static BasinModel *dup_learner(const BasinModel *original) {
  BasinModel *model = basin_model_copy(original);
  model->training = (BasinTraining){
      .learning_rate = 0.6 / model->pools[0].units / basin_model_count_ticks(model),
      .momentum = 0.9,
      .weight_range = 0.02,
      .error_margin = 0.02,
      .order = BASIN_ORDER_PERMUTED,
      .update_every = 1,
  };
  BasinProjection *links = &model->projections[0];
  links->learning_rate = links->weight = links->weight_range = NAN;
  return model;
}

static BasinWeights *learn(const BasinModel *original, guint count, guint64 key,
                           GCancellable *cancellable, GError **error) {
  g_autoptr(BasinPatternSet) lessons = basin_pattern_set_new();
  for (guint round = 1; round <= BASIN_CAPACITY_EPOCHS; round++) {
    g_autoptr(BasinPatternSet) cues = draw_patterns(original, count, key, round);
    for (guint p = 0; p < count; p++)
      basin_pattern_set_add(lessons, basin_pattern_ref(basin_pattern_set_get(cues, p)));
  }
  g_autoptr(BasinModel) model = dup_learner(original);
  g_autoptr(BasinWeights) start = basin_weights_new_random(model, key);
  g_autoptr(BasinTrainer) trainer = basin_trainer_new(&(BasinNetwork){model, start}, lessons,
                                                      &(BasinProgress){.seed = key}, 1, error);
  if (!trainer || !basin_trainer_advance(trainer, BASIN_REST_OF_EPOCH, cancellable, error))
    return NULL;
  return basin_weights_copy(basin_trainer_get_weights(trainer));
}

static gboolean test(const BasinNetwork *network, const BasinPatternSet *patterns,
                     GCancellable *cancellable, double *share, GError **error) {
  const guint count = basin_pattern_set_count(patterns), units = network->model->pools[0].units;
  const BasinRun run = {*network, basin_pattern_set_get_all(patterns), count,
                        .recording = {BASIN_RECORD(BASIN_FIELD_ACTIVATION), BASIN_EVERY_PATTERN},
                        .cancellable = cancellable};
  g_autoptr(BasinTrace) trace = basin_run(&run, error);
  if (!trace)
    return FALSE;
  guint recalled = 0;
  for (guint p = 0; p < count; p++) {
    const float *end = basin_trace_get(trace, BASIN_FIELD_ACTIVATION, p, trace->ticks, 0);
    const float *target = basin_pattern_find_event(run.patterns[p], BASIN_EVENT_TARGET, 0)->values;
    guint right = 0;
    for (guint u = 0; u < units; u++)
      right += (end[u] > 0.5) == (target[u] > 0.5);
    recalled += 100 * right >= BASIN_CAPACITY_MATCHED * units;
  }
  *share = (double)recalled / count;
  return TRUE;
}

gboolean basin_capacity_advance(BasinCapacity *capacity, const BasinModel *model,
                                GCancellable *cancellable, GError **error) {
  g_return_val_if_fail(capacity->levels < BASIN_CAPACITY_LEVELS, FALSE);
  const guint level = capacity->levels, units = model->pools[0].units;
  const guint count = (level + 1) * units / UNITS_PER_PATTERN;
  for (BasinStorage way = 0; way < BASIN_N_STORAGES; way++) {
    double shares[BASIN_CAPACITY_REPEATS];
    for (guint repeat = 0; repeat < BASIN_CAPACITY_REPEATS; repeat++) {
      const guint64 key = basin_key_mix(basin_key_mix(capacity->seed, level), repeat);
      g_autoptr(BasinPatternSet) cues = draw_patterns(model, count, key, 0);
      g_autoptr(BasinWeights) weights = way == BASIN_STORAGE_HEBBIAN
                                            ? basin_hebb_store(model, cues, error)
                                            : learn(model, count, key, cancellable, error);
      if (!weights ||
          !test(&(BasinNetwork){model, weights}, cues, cancellable, &shares[repeat], error))
        return FALSE;
    }
    capacity->recalled[way][level] = basin_estimate_mean(shares, BASIN_CAPACITY_REPEATS);
  }
  capacity->units = units;
  capacity->stored[capacity->levels++] = count;
  return TRUE;
}
