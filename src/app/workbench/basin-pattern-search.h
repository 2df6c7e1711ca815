/* Looks for words among the patterns' names and tags, on a worker. */
#pragma once

#include "app/session/basin-worker.h"
#include "network/basin-pattern-set.h"

typedef struct BasinPatternSearch BasinPatternSearch;

BasinPatternSearch *basin_pattern_search_new(const BasinPatternSet *patterns, const char *query);

/* For a BasinWorkerClass. The result is a byte for each pattern, TRUE if it matches; g_free it. */
gpointer basin_pattern_search_run(gpointer search, BasinWork *work, GError **error);
void basin_pattern_search_free(gpointer search);
