/* A sweep and its results in words, translated. */
#pragma once

#include "analysis/sweeps/basin-summary.h"

/* "Sever links: hidden → name". */
char *basin_sweep_dup_damage_title(const BasinSweep *sweep, guint damage);
/* What the levels measure, for an axis. */
const char *basin_sweep_get_level_title(const BasinSweep *sweep, guint damage);

/* "95% CI over networks, n = 20", counting those that are done. */
char *basin_summary_dup_interval_title(const BasinSummary *summary, guint damage);
/* A sentence on networks that failed to learn, or NULL if none did. */
char *basin_summary_dup_failures(const BasinSummary *summary);
/* Areas, halving levels and their differences, a line each. */
char *basin_summary_dup_findings(const BasinSummary *summary);
/* A paragraph for the methods section of a paper. */
char *basin_summary_dup_methods(const BasinSummary *summary);
