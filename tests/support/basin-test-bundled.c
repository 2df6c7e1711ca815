#include "support/basin-test-bundled.h"

#include "analysis/sweeps/basin-sweep-run.h"

BasinProject *basin_test_open_project(GFile *file) {
  g_autoptr(GError) error = NULL;
  g_autoptr(BasinSource) source = basin_source_load(file, NULL, &error);
  BasinProject *project = source ? basin_project_read(file, source, NULL, &error) : NULL;
  g_assert_no_error(error);
  return project;
}

BasinProject *basin_test_open_bundled(const char *name) {
  g_autoptr(GFile) file = basin_bundled_dup_file(name);
  return basin_test_open_project(file);
}

BasinSummary *basin_test_sweep(const BasinProject *project, const GPtrArray *networks,
                               const BasinPlan *plan) {
  g_autoptr(GPtrArray) own = g_ptr_array_new();
  g_ptr_array_add(own, project->weights);
  g_autoptr(GError) error = NULL;
  g_autoptr(BasinSweep) sweep =
      basin_sweep_new(project->model, project->patterns, networks ? networks : own, plan, &error);
  g_assert_no_error(error);
  basin_sweep_run(sweep, &(BasinSweepRun){0}, &error);
  g_assert_no_error(error);
  return basin_summary_new(sweep);
}

BasinCurve basin_test_find_curve(const BasinSummary *summary, const char *group,
                                 const char *outcome) {
  BasinCurve curve = {0, summary->all};
  if (group)
    g_assert_true(
        g_ptr_array_find_with_equal_func(summary->sweep->groups, group, g_str_equal, &curve.group));
  g_assert_true(g_ptr_array_find_with_equal_func(summary->sweep->scorer->outcomes, outcome,
                                                 g_str_equal, &curve.outcome));
  return curve;
}
