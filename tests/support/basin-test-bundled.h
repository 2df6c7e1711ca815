/* Opening models and sweeping them, for tests. These assert success. */
#pragma once

#include "analysis/sweeps/basin-summary.h"
#include "formats/basin-project.h"

BasinProject *basin_test_open_project(GFile *file);
BasinProject *basin_test_open_bundled(const char *name);

/* `networks` may be NULL, for the project's own weights. */
BasinSummary *basin_test_sweep(const BasinProject *project, const GPtrArray *networks,
                               const BasinPlan *plan);
/* Of the first kind of damage. A NULL group is all patterns together. */
BasinCurve basin_test_find_curve(const BasinSummary *summary, const char *group,
                                 const char *outcome);

#define BASIN_LIST(...) ((GStrv)(const char *[]){__VA_ARGS__, NULL})
