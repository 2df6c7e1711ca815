/* The leaky integrate-and-fire neuron. Times are in seconds, and the threshold current is 1. */
#pragma once

#include <glib.h>

#include "numeric/basin-random.h"

#define BASIN_LIF_STEP 0.001
#define BASIN_SYNAPSE_TIME 0.005
/* Nominal rates are drawn from half of this up to this, in Hz. */
#define BASIN_LIF_TOP_RATE 200.0

/* The steady rate in Hz. */
double basin_lif_rate(double current);
/* A gain with which the neuron reaches a random nominal rate `span` above its intercept. */
double basin_lif_draw_gain(BasinRandom *random, double span);

typedef struct {
  double voltage;
  double refractory; /* the time that is left */
} BasinLif;

/* Advances one step, integrating exactly, and says whether the neuron spiked. */
gboolean basin_lif_step(BasinLif *neuron, double current);

/* The share of the way to its input that a synapse moves in one step; 1 if `time` is 0. */
double basin_synapse_get_share(double time);
