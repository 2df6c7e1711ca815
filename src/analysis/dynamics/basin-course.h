/* Moments in the course of one run. Traces here hold the activations of all pools at every tick. */
#pragma once

#include "network/basin-trace.h"

#define BASIN_SETTLED_SPEED 0.05 /* activation per interval */
#define BASIN_PARTED_BEYOND 0.1

/* The first state after which no unit changes faster than BASIN_SETTLED_SPEED, or -1 if that is
 * the last state. */
int basin_course_find_settling(const BasinTrace *trace, guint pattern);

typedef struct {
  int state;      /* the first at which a unit differs by more than BASIN_PARTED_BEYOND, or -1 */
  BasinUnit unit; /* the one that differs most then */
} BasinParting;

/* Ablated units differ by definition, and are left out. */
BasinParting basin_course_find_parting(const BasinTrace *a, const BasinTrace *b, guint pattern);
