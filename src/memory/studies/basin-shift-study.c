#include "memory/studies/basin-shift-study.h"

#include <math.h>

#include "memory/basin-layered.h"

#define ITERATIONS 200
#define MOST_WORK 2e6 /* patterns times weights */

gboolean basin_shift_study_applies(const BasinModel *model, const BasinPatternSet *patterns) {
  if (model->kind != &basin_kind_mlp)
    return FALSE;
  const BasinPool *cue = &model->pools[basin_memory_get_parts(model).cue];
  const double work =
      (double)basin_pattern_set_count(patterns) *
      (double)(basin_model_count_cells(model, 0) + basin_model_count_cells(model, 1));
  return cue->columns > 1 && cue->units > cue->columns && work < MOST_WORK &&
         basin_pairs_check(model, patterns, NULL);
}

BasinArray *basin_shift_study_dup_moved(const BasinShiftStudy *study, double right, double down) {
  const BasinArray *cues = study->pictures.cues;
  BasinArray *moved = basin_array_new(cues->rows, cues->columns);
  for (guint i = 0; i < cues->rows; i++)
    basin_picture_shift(basin_array_row(cues, i), cues->columns, study->width, right, down,
                        basin_array_row(moved, i));
  return moved;
}

static double measure(const BasinShiftStudy *self, const BasinMlp *network, double shift) {
  static const int directions[4][2] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};
  double squares = 0;
  for (guint i = 0; i < G_N_ELEMENTS(directions); i++) {
    g_autoptr(BasinArray) moved =
        basin_shift_study_dup_moved(self, shift * directions[i][0], shift * directions[i][1]);
    g_autoptr(BasinArray) outputs = basin_mlp_apply(network, moved);
    squares += pow(basin_array_distance(outputs, self->pictures.targets), 2);
  }
  return sqrt(squares /
              (double)(G_N_ELEMENTS(directions) * basin_array_count(self->pictures.targets)));
}

BasinShiftStudy *basin_shift_study_new(const BasinModel *model, const BasinPatternSet *patterns,
                                       double tangent_weight, GCancellable *cancellable) {
  g_autoptr(BasinShiftStudy) self = g_atomic_rc_box_new0(BasinShiftStudy);
  const BasinMemoryParts parts = basin_memory_get_parts(model);
  const guint count = basin_pattern_set_count(patterns);
  self->pictures = basin_pairs_gather(model, basin_pattern_set_get_all(patterns), count);
  self->width = model->pools[parts.cue].columns;
  self->output_width = model->pools[parts.output].columns;
  self->names = g_new0(char *, count + 1);
  for (guint i = 0; i < self->pictures.cues->rows; i++)
    self->names[i] = g_strdup(basin_pattern_set_get(patterns, self->pictures.sources[i])->name);

  g_autoptr(BasinArray) tangents = basin_rows_dup_shift_tangents(self->pictures.cues, self->width);
  g_autoptr(BasinWeights) start = basin_weights_new_random(model, 1);
  for (guint uses = 0; uses < 2; uses++) {
    if (g_cancellable_is_cancelled(cancellable))
      return NULL;
    const BasinMlpGoal goal = {
        {self->pictures.cues, self->pictures.targets, uses * tangent_weight, tangents},
        model->training.weight_decay};
    self->networks[uses] = basin_mlp_new_from_weights(model, start);
    basin_mlp_fit(self->networks[uses], &goal, ITERATIONS);
    for (guint step = 0; step < BASIN_SHIFT_STEPS; step++) {
      self->shifts[step] = BASIN_FARTHEST_SHIFT * step / (BASIN_SHIFT_STEPS - 1);
      self->errors[uses][step] = measure(self, self->networks[uses], self->shifts[step]);
    }
  }
  return g_steal_pointer(&self);
}

BasinShiftStudy *basin_shift_study_ref(const BasinShiftStudy *study) {
  return g_atomic_rc_box_acquire((gpointer)study);
}

static void clear_study(gpointer data) {
  BasinShiftStudy *self = data;
  basin_pairs_clear(&self->pictures);
  g_strfreev(self->names);
  for (guint uses = 0; uses < 2; uses++)
    g_clear_pointer(&self->networks[uses], basin_mlp_free);
}

void basin_shift_study_unref(BasinShiftStudy *study) {
  g_atomic_rc_box_release_full(study, clear_study);
}
