/* Ways down an error surface, one update at a time. */
#pragma once

#include <glib.h>

/* Returns the error at `parameters`, which it leaves alone, and fills in its gradient. */
typedef double (*BasinObjective)(double *parameters, double *gradient, gpointer data);

typedef enum {
  BASIN_METHOD_DESCENT,            /* with any momentum; stochastic if the samples change */
  BASIN_METHOD_DELTA_BAR_DELTA,    /* Jacobs (1988): each weight adapts its own rate */
  BASIN_METHOD_CONJUGATE_GRADIENT, /* Polak-Ribiere; needs no rate */
} BasinMethod;

typedef struct {
  BasinMethod method;
  gsize count;
  double rate, momentum;
  /* Set this if neither the objective nor the parameters change between steps. It saves a pass. */
  gboolean steady;
  guint passes; /* calls of the objective so far */

  /* All that one step hands to the next; zero at the start. */
  double *change; /* the last update, the averaged gradient, or the search direction */
  double *rates;  /* each weight's; conjugate gradient keeps its step length in the first */

  double error, *gradient; /* at the start of a step */
  double *trial, *trial_gradient;
} BasinOptimiser;

BasinOptimiser *basin_optimiser_new(BasinMethod method, gsize count, double rate, double momentum);
void basin_optimiser_free(BasinOptimiser *optimiser);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BasinOptimiser, basin_optimiser_free)

void basin_optimiser_step(BasinOptimiser *optimiser, BasinObjective objective, gpointer data,
                          double *parameters);
