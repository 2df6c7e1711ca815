/* Memories of a few points on a line, where the whole function can be seen. Rolling repeats
 * x = f(x), clipped to [-1, 1]. */
#pragma once

#include "numeric/basin-linalg.h"

#define BASIN_LINE_STARTS 401 /* evenly over [-1, 1] */
#define BASIN_MOST_POINTS 8

typedef enum {
  BASIN_LEARNER_MLP,
  BASIN_LEARNER_TANGENT_MLP,
  BASIN_LEARNER_NOISY_MLP,
  BASIN_LEARNER_NEF,
  BASIN_LEARNER_TANGENT_NEF,
  BASIN_LEARNER_NOISY_NEF,
  BASIN_N_LINE_LEARNERS,
} BasinLineLearner;

/* Translated. */
const char *basin_line_learner_get_title(BasinLineLearner learner);

typedef struct {
  BasinLineLearner learner;
  double points[BASIN_MOST_POINTS];
  guint n_points;
  double start; /* of the one roll that is kept step by step */
  guint64 seed;
} BasinPlaygroundSetup;

/* The first five are those that the measured figures are for. */
extern const double basin_playground_usual_points[BASIN_MOST_POINTS];

/* Given more passes, even slopes just under 1 capture most starts. */
#define BASIN_PLAYGROUND_PASSES 10

typedef struct {
  BasinPlaygroundSetup setup;
  double x[BASIN_LINE_STARTS], y[BASIN_LINE_STARTS], slope[BASIN_LINE_STARTS];
  double ends[BASIN_LINE_STARTS]; /* of the roll from each x */
  int captor[BASIN_LINE_STARTS];  /* the point that each start ends within 0.02 of, or -1 */
  double roll[BASIN_PLAYGROUND_PASSES + 1];
  double captured, nearest; /* the shares of starts that end at a point, and at their nearest */
  double misfit, mean_slope, steepest; /* magnitudes, at the stored points */
} BasinPlayground;

BasinPlayground basin_playground_compute(const BasinPlaygroundSetup *setup);

/* A column of points evenly over [-1, 1]. */
BasinArray *basin_line_dup_points(guint count);
