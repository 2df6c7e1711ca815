/* Two MLPs learn the same unmoved pictures from the same start, one with tangent prop for shifts.
 * Then both are shown the pictures moved. */
#pragma once

#include "memory/basin-memory.h"
#include "memory/basin-mlp.h"

/* Shifts from 0 up to BASIN_FARTHEST_SHIFT pixels, in this many even steps. */
#define BASIN_SHIFT_STEPS 7
#define BASIN_FARTHEST_SHIFT 1.5

typedef struct {
  BasinPairs pictures;
  guint width, output_width; /* the latter is 0 if the output pool has none of its own */
  GStrv names;
  BasinMlp *networks[2]; /* [uses tangent prop] */
  double shifts[BASIN_SHIFT_STEPS];
  /* Root mean squares over the pictures, moved up, down, left and right. */
  double errors[2][BASIN_SHIFT_STEPS];
} BasinShiftStudy;

/* Whether a model's cues are pictures, and it is small enough to train twice in a moment. */
gboolean basin_shift_study_applies(const BasinModel *model, const BasinPatternSet *patterns);
/* Reference counted. NULL if cancelled. */
BasinShiftStudy *basin_shift_study_new(const BasinModel *model, const BasinPatternSet *patterns,
                                       double tangent_weight, GCancellable *cancellable);
BasinShiftStudy *basin_shift_study_ref(const BasinShiftStudy *study);
void basin_shift_study_unref(BasinShiftStudy *study);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BasinShiftStudy, basin_shift_study_unref)

BasinArray *basin_shift_study_dup_moved(const BasinShiftStudy *study, double right, double down);
