/* Files that other people made with PDPTool and Lens. */
#include <string.h>

#include "formats/basin-project.h"
#include "formats/io/basin-text.h"
#include "network/basin-run.h"
#include "recurrent/basin-recurrent.h"
#include "support/basin-test-bundled.h"
#include "support/basin-test-cli.h"

static GFile *dup_shared_file(const char *relative) {
  g_autofree char *path = basin_test_dup_shared(relative);
  return path ? g_file_new_for_path(path) : NULL;
}

static BasinProject *open_shared(const char *relative) {
  g_autoptr(GFile) file = dup_shared_file(relative);
  return file ? basin_test_open_project(file) : NULL;
}

static void test_lens_activations(void) {
  g_autoptr(BasinProject) project = open_shared("data/lens/decoding.basin");
  if (!project)
    return;
  const BasinRun run = {{project->model, project->weights},
                        basin_pattern_set_get_all(project->patterns),
                        basin_pattern_set_count(project->patterns),
                        {BASIN_RECORD(BASIN_FIELD_ACTIVATION)}};
  g_autoptr(BasinTrace) trace = basin_run(&run, NULL);
  const guint pool = basin_model_find_pool(project->model, "hidden");
  g_autoptr(GFile) file = dup_shared_file("data/lens/decoding-hidden.out.gz");
  g_autoptr(BasinSource) published = basin_source_load(file, NULL, NULL);
  BasinLines lines;
  g_assert_true(basin_lines_init(&lines, published, NULL));
  guint compared = 0;
  for (BasinSpan line; basin_lines_next(&lines, &line);) {
    double example, state, value;
    g_assert_true(basin_span_take_number(&line, &example));
    g_assert_true(basin_span_is(basin_span_take_word(&line), run.patterns[(guint)example]->name));
    g_assert_true(basin_span_take_number(&line, &state));
    const float *found = basin_trace_get(trace, BASIN_FIELD_ACTIVATION, example, state, pool);
    for (; basin_span_take_number(&line, &value); compared++, found++)
      g_assert_cmpfloat_with_epsilon(*found, value, 0.001);
  }
  g_assert_cmpuint(compared, ==, 148500);
}

static void test_bare_pattern_files(void) {
  static const struct {
    const char *path;
    guint patterns, visible_pools;
    const char *first;
  } cases[] = {
      {"data/rogers/features.pat", 144, 3, "robin1"},
      {"data/pdptool/spaces-in-names.pat", 144, 3, "BIRD 1"},
      {"data/pdptool/no-header.pat", 48, 3, "robin3"},
      {"data/lens/named-groups.ex", 1, 5, "0"},
      {"data/lens/past-tense.ex", 40, 2, "aching-ached"},
  };
  for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(BasinProject) project = open_shared(cases[i].path);
    if (!project)
      return;
    g_assert_cmpuint(basin_pattern_set_count(project->patterns), ==, cases[i].patterns);
    g_assert_cmpuint(project->model->n_pools, ==, cases[i].visible_pools + 1);
    g_assert_cmpstr(basin_pattern_set_get(project->patterns, 0)->name, ==, cases[i].first);
  }
}

static void test_two_saves(void) {
  g_autoptr(BasinProject) project = open_shared("data/rogers/rogers.basin");
  if (!project)
    return;
  g_autoptr(BasinModel) model = basin_model_copy(project->model);
  model->pools[1].units = 111;
  g_autoptr(GFile) file = dup_shared_file("data/pdptool/two-saves.wt");
  g_autoptr(GError) error = NULL;
  g_autoptr(BasinWeights) weights = basin_weights_load(file, model, project->notes, &error);
  g_assert_no_error(error);
  g_assert_nonnull(strstr(project->notes->pdata[0], "2 sets"));
  g_assert_cmpfloat(weights->projections[6].values[64 * 64 - 1], ==, 1.5654f);
}

static void test_lens_text_weights(void) {
  g_autoptr(GFile) file = dup_shared_file("data/lens/text-weights.wt");
  if (!file)
    return;
  /* Its network is not published; this one has as many links. */
  g_autoptr(BasinModel) model = basin_model_new(&basin_recurrent_kind);
  basin_model_add_pool(model, "in", 105, BASIN_ROLE_INPUT);
  basin_model_add_pool(model, "out", 10, BASIN_ROLE_OUTPUT);
  basin_model_add_projection(model, 0, 1);
  g_autoptr(BasinWeights) weights = basin_weights_load(file, model, NULL, NULL);
  g_assert_cmpfloat(weights->pools[1].bias[0], ==, -0.272232f);
  g_assert_cmpfloat(weights->projections[0].values[10], ==, 0.172135f);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/other-tools/lens-activations", test_lens_activations);
  g_test_add_func("/other-tools/bare-pattern-files", test_bare_pattern_files);
  g_test_add_func("/other-tools/two-saves", test_two_saves);
  g_test_add_func("/other-tools/lens-text-weights", test_lens_text_weights);
  return g_test_run();
}
