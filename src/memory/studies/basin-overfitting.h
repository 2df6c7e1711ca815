/* Large and small learners fit the same few noisy samples of sin(pi x). */
#pragma once

#include "memory/studies/basin-playground.h"

#define BASIN_OVERFIT_SAMPLES 20

typedef enum {
  BASIN_FIT_SMALL_MLP,
  BASIN_FIT_LARGE_MLP,
  BASIN_FIT_DECAYED_MLP,
  BASIN_FIT_BARE_NEF,
  BASIN_FIT_REGULARISED_NEF,
  BASIN_FIT_REGULARISED_TANH,
  BASIN_N_FITS,
} BasinFitKind;

/* Translated. */
const char *basin_fit_kind_get_title(BasinFitKind kind);

typedef struct {
  double noise;          /* the samples' standard deviation */
  double decay;          /* of the decayed MLP */
  double regularisation; /* of the regularised populations */
  guint64 seed;
} BasinOverfittingSetup;

typedef struct {
  double y[BASIN_LINE_STARTS];
  double training_error, true_error; /* root mean squares */
} BasinFit;

typedef struct {
  double sample_x[BASIN_OVERFIT_SAMPLES], sample_y[BASIN_OVERFIT_SAMPLES];
  double x[BASIN_LINE_STARTS], truth[BASIN_LINE_STARTS];
  BasinFit fits[BASIN_N_FITS];
} BasinOverfitting;

BasinOverfitting basin_overfitting_compute(const BasinOverfittingSetup *setup);
