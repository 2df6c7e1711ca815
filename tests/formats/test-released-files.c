/* fixtures/0.1.0 holds files as that release wrote them, and the numbers here are what it printed
 * for them. Every later release must open them whole, so never edit or remake them. */
#include "formats/basin-format-samples.h"
#include "formats/lessons/basin-lesson-file.h"
#include "formats/sweeps/basin-sweep-extras.h"

#define TOLERANCE 1e-4 /* between kernel sets */

static const char *get_folder(void) {
  return g_test_get_filename(G_TEST_DIST, "formats", "fixtures", "0.1.0", NULL);
}

static BasinSheet *run_sheet(const char *arguments) {
  g_autofree char *csv = basin_test_cli_output(get_folder(), "%s", arguments);
  return basin_test_sheet_new(csv);
}

static void test_model_and_weights(void) {
  g_autoptr(BasinDocument) document = sample_open_fixture("0.1.0/pets.basin");
  const BasinWeights *weights = basin_document_get_weight_set(document)->weights;
  /* As scipy reads them. */
  g_assert_cmpfloat(weights->pools[0].bias[0], ==, -4.3090525f);
  g_assert_cmpfloat(basin_projection_weights_get(&weights->projections[2], 0, 2), ==, -6.5144463f);
  g_assert_cmpuint(basin_projection_weights_count_links(&weights->projections[1]), ==, 9);
  g_assert_cmpmem(weights->pools[2].ablated, 4, "\0\0\0\1", 4);
  /* Its patterns are a table, and so are timed by the rule for those. */
  g_autoptr(BasinSheet) answers = run_sheet("test pets.basin --task naming");
  g_assert_cmpfloat_with_epsilon(basin_test_get_number(answers, 1, "cross_entropy"), 0.0538652,
                                 TOLERANCE);
}

static void test_training_state(void) {
  g_autoptr(BasinDocument) document = sample_open_fixture("0.1.0/pets.basinz");
  const BasinWeightSet *intact = document->weight_sets->pdata[0];
  const BasinWeightSet *set = basin_document_get_weight_set(document);
  g_assert_cmpuint(document->seed, ==, 3);
  g_assert_cmpstr(set->name, ==, "Retrained");
  g_assert_cmpstr(set->origin, ==, intact->name);
  g_assert_cmpuint(intact->checkpoints->len, ==, 4);
  g_assert_cmpfloat(g_array_index(intact->curve, BasinErrorPoint, 2).errors.squared, ==,
                    6.800604563206434);
  g_assert_cmpfloat(g_array_index(set->test_curve, BasinErrorPoint, 0).errors.squared, ==,
                    5.8968397956341505);
  g_assert_cmpstr(basin_pattern_set_get_tag(document->test_patterns, 4, "kind"), ==, "bird");

  g_autoptr(BasinTrainer) trainer = basin_trainer_new(
      &(BasinNetwork){document->model, set->weights}, document->patterns, &set->progress, 1, NULL);
  g_assert_true(basin_trainer_advance(trainer, BASIN_REST_OF_EPOCH, NULL, NULL));
  g_assert_cmpuint(basin_trainer_get_progress(trainer)->epoch, ==, 3);
  g_assert_cmpfloat_with_epsilon(basin_trainer_get_progress(trainer)->last.cross_entropy,
                                 19.6683687, TOLERANCE);
}

static void test_lesions(void) {
  g_autoptr(BasinDocument) document = sample_open_fixture("0.1.0/pets.basinz");
  const char *const texts[] = {"sever=0.3", "noise=0.25@hidden:name", "ablate=1@hidden[2]"};
  g_assert_cmpuint(document->damage->lesions->len, ==, G_N_ELEMENTS(texts));
  for (guint i = 0; i < G_N_ELEMENTS(texts); i++) {
    const BasinLesion *lesion = document->damage->lesions->pdata[i];
    g_autofree char *text = basin_lesion_dup_text(lesion);
    g_assert_cmpstr(text, ==, texts[i]);
    g_assert_cmpint(lesion->enabled, ==, i == 1);
  }
  g_autoptr(BasinSheet) answers = run_sheet("test pets.basinz");
  g_assert_cmpfloat_with_epsilon(basin_test_get_number(answers, 4, "cross_entropy"), 3.9076762,
                                 TOLERANCE);
}

static void assert_whole_sweep(const BasinDocument *document) {
  g_autoptr(GError) error = NULL;
  g_autoptr(BasinSweep) sweep = basin_sweep_unpack(document->extras, 1, &error);
  g_assert_no_error(error);
  g_assert_cmpuint(basin_sweep_count_done(sweep), ==, 4);
  g_assert_nonnull(basin_sweep_get_network(sweep, 1));
  guint right = 0;
  for (guint number = 0; number < 4; number++)
    for (guint answer = 0; answer < 3 * 3; answer++)
      right += basin_sweep_get_case(sweep, number)->scores[answer].outcome == BASIN_OUTCOME_CORRECT;
  /* As sweep/trials.csv has them. */
  g_assert_cmpuint(right, ==, 21);
}

static void test_results(void) {
  g_autoptr(BasinDocument) document = sample_open_fixture("0.1.0/pets.basinz");
  assert_whole_sweep(document);
  g_assert_nonnull(g_hash_table_lookup(document->extras, BASIN_PATIENTS_EXTRA));

  g_autoptr(GFile) file = g_file_new_build_filename(get_folder(), "sweep", BASIN_RECIPE_NAME, NULL);
  g_autoptr(GError) error = NULL;
  g_autoptr(BasinDocument) opened = basin_recipe_open(file, NULL, &error);
  g_assert_no_error(error);
  assert_whole_sweep(opened);
}

/* Merging reads the stored cases, and the recipe draws them again. */
static void test_sweep_folder(void) {
  const char *const commands[] = {"merge sweep", "sweep sweep/" BASIN_RECIPE_NAME};
  g_autoptr(GFile) file = g_file_new_build_filename(get_folder(), "sweep", "summary.csv", NULL);
  g_autoptr(BasinSource) source = basin_source_load(file, NULL, NULL);
  g_autoptr(BasinSheet) stored = basin_sheet_read(source, NULL, NULL);
  for (guint i = 0; i < G_N_ELEMENTS(commands); i++) {
    g_autofree char *line =
        g_strdup_printf("%s --out '%s/%u'", commands[i], basin_test_get_folder(), i);
    g_autoptr(BasinSheet) summary = run_sheet(line);
    g_assert_cmpuint(basin_sheet_count_rows(summary), ==, 18);
    for (guint row = 0; row < 18; row++)
      g_assert_cmpfloat(basin_test_get_number(summary, row, "mean"), ==,
                        basin_test_get_number(stored, row, "mean"));
  }
}

static void test_lesson_and_answers(void) {
  g_autoptr(BasinDocument) document = sample_open_fixture("0.1.0/pets.basinz");
  g_autoptr(GError) error = NULL;
  g_autoptr(BasinNotebook) notebook = basin_notebook_read(document, &error);
  g_assert_no_error(error);
  g_assert_cmpstr(notebook->student, ==, "Étudiant 7");
  g_assert_cmpstr(notebook->answers->pdata[1], ==, "It says “dog”.\nThen; nothing = \\ left.");
  g_assert_cmpstr(((const BasinExhibit *)notebook->exhibits->pdata[0])->caption, ==,
                  "After the lesion");
  const BasinLessonStep *step = basin_notebook_get_step(notebook);
  g_assert_cmpstr(step->question, ==, "What will it say?");
  g_autoptr(BasinDocument) base = basin_scene_open_model(
      step->scene, g_hash_table_lookup(notebook->models, step->scene->model), &error);
  g_assert_no_error(error);
  g_assert_cmpstr(base->model->title, ==, "Pets");

  g_autoptr(GFile) file = g_file_new_build_filename(get_folder(), "pets.lesson", NULL);
  g_autoptr(BasinDocument) opened = basin_lesson_open(file, &error);
  g_assert_no_error(error);
  g_assert_true(basin_document_has_notebook(opened));
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/released/model-and-weights", test_model_and_weights);
  g_test_add_func("/released/training-state", test_training_state);
  g_test_add_func("/released/lesions", test_lesions);
  g_test_add_func("/released/results", test_results);
  g_test_add_func("/released/sweep-folder", test_sweep_folder);
  g_test_add_func("/released/lesson-and-answers", test_lesson_and_answers);
  return g_test_run();
}
