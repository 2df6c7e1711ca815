/* A spiking memory's run, query by query: each target of the pattern is one. */
#pragma once

#include "memory/basin-memory.h"

typedef struct {
  char *name;        /* the item whose target it is */
  double start, end; /* in milliseconds */
  double latency;    /* from its start, by the output's dot product: see basin_latency_measure() */
  double *overlap;   /* [state]: the output's dot product with the target, over the target's own */
} BasinQuery;

/* BasinQuery, in time order. The trace must hold the output's activation at every tick. `stored`
 * gives the names. */
GArray *basin_queries_measure(const BasinTrace *trace, guint pattern,
                              const BasinPatternSet *stored);
