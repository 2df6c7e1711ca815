/* The largest things that Basin accepts. Readers and the editor refuse more. */
#pragma once

#include "network/basin-error.h"

#define BASIN_MAX_POOLS 256
#define BASIN_MAX_PROJECTIONS 4096
#define BASIN_MAX_UNITS 1000000
/* Senders times receivers, over all projections. */
#define BASIN_MAX_LINKS 200000000
#define BASIN_MAX_TICKS 100000
#define BASIN_MAX_PATTERNS 1000000
/* Inputs and targets, over all the patterns of a file. */
#define BASIN_MAX_PATTERN_VALUES 500000000
#define BASIN_MAX_PATTERN_EVENTS 10000
#define BASIN_MAX_TAGS 256
#define BASIN_MAX_WORKSPACE_MEMBERS 10000
/* Of any file, and of all of a workspace's members together, once unpacked. */
#define BASIN_MAX_FILE_BYTES 2000000000

/* Fails with BASIN_ERROR_TOO_LARGE if `count` is above `limit`. `what` is a translated plural. */
gboolean basin_check_limit(guint64 count, guint64 limit, const char *what, GError **error);
/* Refuses work that would not fit in the computer's memory, and says how much it needs. */
gboolean basin_check_room(double bytes, GError **error);
