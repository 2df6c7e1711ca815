/* The error at each epoch of training, as a GArray of BasinErrorPoint. */
#pragma once

#include "network/basin-trainer.h"

/* Each report of training, figure and recovery file copies the curve. */
#define BASIN_MAX_CURVE_POINTS 20000

/* A tiny network gets through millions of epochs. Past the limit, the curve keeps every second
 * epoch, then every fourth and so on, and always the first and the latest. */
void basin_error_curve_append(GArray *curve, BasinErrorPoint point);
