#include "analysis/tasks/basin-answers.h"
#include "editing/basin-import.h"
#include "editing/basin-template.h"
#include "network/basin-model-check.h"

static guint count_right(const BasinDocument *document, const BasinWeights *weights) {
  g_autoptr(BasinAnswers) answers = basin_answers_new(&(BasinNetwork){document->model, weights},
                                                      document->patterns, NULL, 1, NULL, NULL);
  return answers->n_correct;
}

static void assert_learns(const BasinDocument *document) {
  const BasinModel *model = document->model;
  const guint count = basin_pattern_set_count(document->patterns);
  g_assert_true(basin_model_check(model, NULL));
  for (guint64 seed = 1; count > 0 && seed <= (g_test_thorough() ? 100 : 3); seed++) {
    g_autoptr(BasinWeights) weights = basin_weights_new_random(model, seed);
    g_assert_cmpuint(count_right(document, weights), <, count);
    g_autoptr(BasinTrainer) trainer = basin_trainer_new(
        &(BasinNetwork){model, weights}, document->patterns, &(BasinProgress){seed}, 1, NULL);
    for (guint epoch = 0; epoch < model->training.epochs; epoch++)
      g_assert_true(basin_trainer_advance(trainer, BASIN_REST_OF_EPOCH, NULL, NULL));
    g_assert_cmpuint(count_right(document, basin_trainer_get_weights(trainer)), ==, count);
  }
}

static void test_learns(gconstpointer start) {
  g_autoptr(BasinDocument) document = basin_template_instantiate(start);
  assert_learns(document);
}

static void test_spreadsheet(void) {
  g_autoptr(GFile) file =
      g_file_new_for_path(g_test_get_filename(G_TEST_DIST, "editing", "animals.csv", NULL));
  g_autoptr(BasinSource) source = basin_source_load(file, NULL, NULL);
  g_autoptr(BasinSheet) sheet = basin_columns_read_sheet(source, NULL);
  g_autoptr(GArray) columns = basin_import_suggest(sheet, NULL);
  g_autoptr(BasinDocument) document = basin_import_new_document(sheet, columns, NULL);
  const BasinPool *names = &document->model->pools[0];
  g_assert_cmpstr(names->name, ==, "animal");
  g_assert_cmpstr(names->labels[4], ==, "robin");
  g_assert_cmpuint(basin_pattern_set_count(document->patterns), ==, 24);
  g_assert_cmpstr(basin_pattern_set_get_tag(document->patterns, 9, "category"), ==, "bird");
  const BasinEvent *target =
      basin_pattern_find_event(basin_pattern_set_get(document->patterns, 9), BASIN_EVENT_TARGET, 0);
  for (guint unit = 0; unit < 12; unit++)
    g_assert_cmpfloat(target->values[unit], ==, unit == 4);
  assert_learns(document);

  g_autoptr(GArray) again = basin_import_suggest(sheet, document->model);
  g_autoptr(BasinDocument) tested = basin_import_patterns(document, sheet, again, TRUE, NULL);
  const BasinPattern *robin = basin_pattern_set_get(tested->test_patterns, 8);
  g_assert_cmpfloat(basin_pattern_find_event(robin, BASIN_EVENT_HARD, 0)->values[4], ==, 1);

  basin_column_spread(&g_array_index(columns, BasinColumn, 1), sheet, 1, "features",
                      BASIN_ROLE_INOUT);
  g_assert_null(basin_import_new_document(sheet, columns, NULL));
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  for (const BasinTemplate *start = basin_templates; start->name; start++) {
    g_autofree char *path = g_strconcat("/template/", start->name, NULL);
    g_test_add_data_func(path, start, test_learns);
  }
  g_test_add_func("/template/spreadsheet", test_spreadsheet);
  return g_test_run();
}
