/* The handbook's equations, for one pool at one state. Rows are padded to whole vectors. */
#pragma once

#include "network/basin-trace.h"
#include "numeric/basin-instruction-set.h"

/* Rows to be added up: one from each projection that has something to give. */
typedef struct {
  const float **rows;
  guint count;
} BasinTerms;

/* What is the same for every pattern. */
typedef struct {
  gsize units; /* padded */
  float dt;
  BasinAveraging averaging;
  BasinMeasure measure;
  float error_margin;
  const float *bias;
} BasinDynamics;

typedef struct {
  BasinTerms inputs;       /* W a(t-1), and any noise */
  const float *soft_input; /* may be NULL */
  const float *activation_before;
  float *net; /* net(t-1) on entry, net(t) on return */
  float *activation;
  float *gain; /* if not NULL, gets s(1-s) under activation averaging */
} BasinForwardStep;

typedef struct {
  BasinTerms returned; /* W' delta(t+1) */
  const float *activation;
  const float *target, *clamp; /* may be NULL */
  float *carried; /* what is averaged over time: that of t+1 on entry, of t on return */
  float *delta;   /* holds the gain on entry, under activation averaging */
} BasinBackwardStep;

typedef struct {
  float learning_rate, weight_decay, momentum;
  float lowest, highest; /* a projection's sign */
} BasinUpdateRule;

typedef struct {
  void (*forward)(const BasinDynamics *pool, gsize count, const BasinForwardStep *steps);
  /* Holds the units for which `clamp` is not NAN. */
  void (*hold)(gsize units, const float *clamp, float *net, float *activation);
  /* Not yet scaled by dt. `net` is NULL unless the activation is its logistic. */
  BasinErrors (*measure)(gsize units, const float *target, const float *activation,
                         const float *net);
  void (*backward)(const BasinDynamics *pool, gsize count, const BasinBackwardStep *steps);
  /* `present` (0 or 1) and `change`, the previous one, may be NULL. */
  void (*update)(const BasinUpdateRule *rule, gsize count, const float *wed, const float *present,
                 float *change, float *weights);
} BasinEquations;

BASIN_DECLARE_PER_SET(BasinEquations, basin_equations);

static inline const BasinEquations *basin_equations_get(void) {
  const BasinInstructionSet set = basin_instruction_set_get();
  return BASIN_FOR_SET(basin_equations, set);
}
