/* Optimisers race to teach an 8-12-2 network the function of a random 8-4-2 one, from inputs whose
 * covariance has condition 1e4: first as they are, then whitened. */
#pragma once

#include <glib.h>

#define BASIN_RACE_PASSES 400

typedef enum {
  BASIN_RUNNER_BATCH,
  BASIN_RUNNER_MOMENTUM,
  BASIN_RUNNER_STOCHASTIC,
  BASIN_RUNNER_DELTA_BAR_DELTA,
  BASIN_RUNNER_CONJUGATE_GRADIENT,
  BASIN_N_RUNNERS,
} BasinRunner;

/* Translated. */
const char *basin_runner_get_title(BasinRunner runner);

typedef struct {
  double rate;
  guint64 seed;
} BasinRaceSetup;

typedef struct {
  /* [whitened][runner][passes over the samples]; NAN once a runner has diverged. */
  double errors[2][BASIN_N_RUNNERS][BASIN_RACE_PASSES + 1];
} BasinRace;

BasinRace basin_race_compute(const BasinRaceSetup *setup);
