/* The areas under the naming curves of Guest, Caso and Cooper (2020), from their 20 networks. */
#include "formats/sweeps/basin-sweep-folder.h"
#include "support/basin-test-bundled.h"
#include "support/basin-test-cli.h"

typedef struct {
  const char *damage, *levels;
  double animal, artefact, tolerance;
} Published;

static void test_areas(gconstpointer data) {
  const Published *published = data;
  g_autofree char *path = basin_test_dup_shared("data/rogers");
  if (!path)
    return;
  g_autoptr(GFile) model = g_file_new_build_filename(path, "rogers.basin", NULL);
  g_autoptr(GFile) trained = g_file_new_build_filename(path, "trained", NULL);
  g_autoptr(BasinProject) project = basin_test_open_project(model);
  g_autoptr(GPtrArray) networks =
      g_ptr_array_new_with_free_func((GDestroyNotify)basin_weights_unref);
  g_assert_true(basin_networks_load(trained, project->model, networks, NULL));
  BasinPlan plan = {(char *)"naming-from-description",
                    BASIN_LIST(published->damage),
                    BASIN_LIST(published->levels),
                    10,
                    .seed = 1,
                    .by = (char *)"domain"};
  g_autoptr(BasinSummary) summary = basin_test_sweep(project, networks, &plan);
  BasinEstimate animal =
      basin_summary_estimate_area(summary, basin_test_find_curve(summary, "animal", "correct"));
  BasinEstimate artefact =
      basin_summary_estimate_area(summary, basin_test_find_curve(summary, "artefact", "correct"));
  g_test_message("animals %.3f, artefacts %.3f", animal.mean, artefact.mean);
  g_assert_cmpuint(animal.n, ==, 20);
  g_assert_cmpfloat_with_epsilon(animal.mean, published->animal, published->tolerance);
  g_assert_cmpfloat_with_epsilon(artefact.mean, published->artefact, published->tolerance);
}

int main(int argc, char **argv) {
  static const Published areas[] = {
      {"sever", "0:0.5:21", 0.278, 0.281, 0.015},
      {"uniform-noise", "0:1:21", 0.469, 0.542, 0.015},
      {"scale", "0.55:0.75:21", 0.084, 0.094, 0.015},
      {"ablate", "0:1:21", 0.355, 0.368, 0.03},
  };
  g_test_init(&argc, &argv, NULL);
  for (guint i = 0; i < G_N_ELEMENTS(areas); i++) {
    g_autofree char *name = g_strconcat("/lesion-areas/", areas[i].damage, NULL);
    g_test_add_data_func(name, &areas[i], test_areas);
  }
  return g_test_run();
}
