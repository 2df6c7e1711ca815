#include "bench/basin-workloads.h"

#include <math.h>

#include "formats/basin-project.h"
#include "numeric/basin-random.h"
#include "recurrent/basin-recurrent.h"

static void add_bits(const BasinModel *model, BasinEventKind kind, guint pool, double start,
                     double duration, guint item, double share, BasinPattern *pattern) {
  const BasinEvent *event =
      basin_pattern_add_event(pattern, kind, pool, model->pools[pool].units, start, duration);
  BasinRandom random = {basin_key_mix(item, pool)};
  for (guint unit = 0; unit < event->units; unit++)
    event->values[unit] = basin_random_uniform(&random) < share;
}

static BasinPattern *add_pattern(BasinPatternSet *set) {
  const guint number = basin_pattern_set_count(set);
  g_autofree char *name = g_strdup_printf("item%u", number + 1);
  BasinPattern *pattern = basin_pattern_new(name, number);
  basin_pattern_set_add(set, pattern);
  return pattern;
}

BasinWorkload basin_workload_new_hub(double scale, guint items, guint update_every) {
  enum {
    HUB = 3
  };
  static const char *const names[] = {"a", "b", "c", "hub"};
  static const guint units[] = {40, 112, 64, 64};
  BasinModel *model = basin_model_new(&basin_recurrent_kind);
  model->intervals = 7;
  model->ticks_per_interval = 4;
  model->training = (BasinTraining){.learning_rate = update_every == 1 ? 1e-3 : 1e-4,
                                    .weight_decay = 7e-6,
                                    .weight_range = 0.25,
                                    .error_margin = 0.05,
                                    .update_every = update_every};
  for (guint i = 0; i <= HUB; i++) {
    BasinPool *pool = basin_model_add_pool(model, names[i], (guint)ceil(units[i] * scale),
                                           i == HUB ? BASIN_ROLE_HIDDEN : BASIN_ROLE_INOUT);
    pool->bias = BASIN_BIAS_FIXED;
    pool->fixed_bias = -2;
  }
  for (guint pool = 0; pool < HUB; pool++)
    basin_model_add_projection(model, HUB, pool);
  for (guint pool = 0; pool <= HUB; pool++)
    basin_model_add_projection(model, pool, HUB);

  BasinPatternSet *patterns = basin_pattern_set_new();
  for (guint i = 0; i < HUB * items; i++) {
    BasinPattern *pattern = add_pattern(patterns);
    add_bits(model, BASIN_EVENT_HARD, i / items, 0, 3, i % items, 0.2, pattern);
    for (guint pool = 0; pool < HUB; pool++)
      add_bits(model, BASIN_EVENT_TARGET, pool, 5, 2, i % items, 0.2, pattern);
  }
  return (BasinWorkload){model, patterns, basin_weights_new_random(model, 1)};
}

BasinWorkload basin_workload_new_reading(guint hidden, guint n_patterns) {
  enum {
    IN,
    HIDDEN,
    OUT
  };
  static const guint ends[][2] = {
      {IN, HIDDEN}, {HIDDEN, HIDDEN}, {OUT, HIDDEN}, {HIDDEN, OUT}, {OUT, OUT}};
  BasinModel *model = basin_model_new(&basin_recurrent_kind);
  model->intervals = 4;
  model->ticks_per_interval = 3;
  model->training = (BasinTraining){
      .learning_rate = 2e-5, .momentum = 0.9, .weight_range = 0.1, .update_every = 100};
  basin_model_add_pool(model, "in", 105, BASIN_ROLE_INPUT);
  basin_model_add_pool(model, "hidden", hidden, BASIN_ROLE_HIDDEN);
  basin_model_add_pool(model, "out", 61, BASIN_ROLE_OUTPUT);
  for (gsize i = 0; i < G_N_ELEMENTS(ends); i++)
    basin_model_add_projection(model, ends[i][0], ends[i][1]);

  BasinPatternSet *patterns = basin_pattern_set_new();
  for (guint i = 0; i < n_patterns; i++) {
    BasinPattern *pattern = add_pattern(patterns);
    add_bits(model, BASIN_EVENT_HARD, IN, 0, 4, i, 0.05, pattern);
    add_bits(model, BASIN_EVENT_TARGET, OUT, 3, 1, i, 0.07, pattern);
  }
  return (BasinWorkload){model, patterns, basin_weights_new_random(model, 1)};
}

void basin_workload_clear(BasinWorkload *workload) {
  basin_weights_unref(workload->weights);
  basin_pattern_set_unref(workload->patterns);
  basin_model_unref(workload->model);
}

char *basin_workload_save(const BasinWorkload *workload, const char *folder, const char *name) {
  char *path = g_strdup_printf("%s/%s.basin", folder, name);
  g_autoptr(GFile) file = g_file_new_for_path(path);
  const BasinProject project = {
      .model = workload->model, .patterns = workload->patterns, .weights = workload->weights};
  g_autoptr(GError) error = NULL;
  if (!basin_project_save(file, &project, &error))
    g_error("%s", error->message);
  return path;
}

char *basin_workload_save_large(const char *folder) {
  g_auto(BasinWorkload) workload = basin_workload_new_reading(1806, 3000);
  return basin_workload_save(&workload, folder, "large");
}
