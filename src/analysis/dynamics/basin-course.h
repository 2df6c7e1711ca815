/* Moments in the course of one run. Traces here hold the activations at every tick. */
#pragma once

#include "network/basin-trace.h"

#define BASIN_SETTLED_SPEED 0.05 /* activation per interval */
#define BASIN_PARTED_BEYOND 0.1

/* The first state after which no recorded unit changes faster than `speed`. That is the last state
 * if the network is still moving. */
guint basin_course_find_settling(const BasinTrace *trace, guint pattern, double speed);

typedef struct {
  int state;      /* the first at which a unit differs by more than BASIN_PARTED_BEYOND, or -1 */
  BasinUnit unit; /* the one that differs most then */
} BasinParting;

/* Needs all pools. Ablated units differ by definition, and are left out. */
BasinParting basin_course_find_parting(const BasinTrace *a, const BasinTrace *b, guint pattern);
