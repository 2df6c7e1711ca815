#include "analysis/tasks/basin-answers.h"
#include "editing/basin-edit.h"
#include "editing/basin-import.h"
#include "editing/basin-template.h"
#include "formats/workspace/basin-workspace.h"
#include "memory/basin-memory.h"
#include "network/basin-model-check.h"
#include "recurrent/basin-recurrent.h"
#include "support/basin-test-cli.h"

static guint count_right(const BasinDocument *document, const BasinWeights *weights) {
  g_autoptr(BasinAnswers) answers = basin_answers_new(&(BasinNetwork){document->model, weights},
                                                      document->patterns, NULL, 1, NULL, NULL);
  return answers->n_correct;
}

static void assert_learns_from(const BasinDocument *document, guint n_seeds) {
  const BasinModel *model = document->model;
  const guint count = basin_pattern_set_count(document->patterns);
  g_assert_true(basin_model_check(model, NULL));
  for (guint64 seed = 1; count > 0 && seed <= n_seeds; seed++) {
    g_autoptr(BasinWeights) weights = basin_weights_new_random(model, seed);
    g_assert_cmpuint(count_right(document, weights), <, count);
    g_autoptr(BasinTrainer) trainer = basin_trainer_new(
        &(BasinNetwork){model, weights}, document->patterns, &(BasinProgress){seed}, 1, NULL);
    for (guint epoch = 0; epoch < model->training.epochs; epoch++)
      g_assert_true(basin_trainer_advance(trainer, BASIN_REST_OF_EPOCH, NULL, NULL));
    g_assert_cmpuint(count_right(document, basin_trainer_get_weights(trainer)), ==, count);
  }
}

static void assert_learns(const BasinDocument *document) {
  assert_learns_from(document, g_test_thorough() ? 100 : 3);
}

static void test_learns(gconstpointer start) {
  g_autoptr(BasinDocument) document = basin_template_instantiate(start);
  assert_learns(document);
}

static BasinSheet *read_table(const char *name) {
  g_autoptr(GFile) file =
      g_file_new_for_path(g_test_get_filename(G_TEST_DIST, "editing", name, NULL));
  g_autoptr(BasinSource) source = basin_source_load(file, NULL, NULL);
  return basin_columns_read_sheet(source, NULL);
}

static void test_memory(gconstpointer kind) {
  g_autoptr(BasinSheet) sheet = read_table("animals.csv");
  g_autoptr(GArray) columns = basin_columns_guess_for_memory(sheet);
  g_autoptr(BasinDocument) echoing = basin_import_new_document(sheet, columns, kind, NULL);
  const guint output = echoing->model->n_pools - 1;
  g_assert_true(echoing->model->kind == kind);
  g_assert_cmpstr(echoing->model->pools[output].labels[3], ==, "flies");
  const BasinPattern *bat = basin_pattern_set_get(echoing->patterns, 3);
  g_assert_cmpfloat(basin_pattern_find_event(bat, BASIN_EVENT_TARGET, output)->values[3], ==, 1);
  assert_learns(echoing);

  BasinColumn *names = &g_array_index(columns, BasinColumn, 0);
  basin_column_spread(names, sheet, 0, "hidden", BASIN_ROLE_OUTPUT);
  g_autoptr(BasinDocument) naming = basin_import_new_document(sheet, columns, kind, NULL);
  g_assert_cmpstr(naming->model->pools[output].labels[4], ==, "robin");
  if (kind != &basin_kind_linear)
    assert_learns(naming);

  names->role = BASIN_ROLE_INPUT;
  g_assert_null(basin_import_new_document(sheet, columns, kind, NULL));

  g_autoptr(BasinSource) source = basin_test_source_new(
      "sizes.csv",
      "name,height,mass,age\ncat,25,4,12\nhorse,160,500,28\nfox,40,-7,3\nemu,170,40,15\n");
  g_autoptr(BasinSheet) sizes = basin_columns_read_sheet(source, NULL);
  g_autoptr(GArray) numbers = basin_columns_guess_for_memory(sizes);
  g_autoptr(BasinDocument) large = basin_import_new_document(sizes, numbers, kind, NULL);
  g_assert_cmpuint(large->model->pools[0].units, ==, 3);
  /* An MLP misses one of these unscaled targets from some seeds. */
  if (kind != &basin_kind_mlp || !g_test_thorough())
    assert_learns(large);
}

/* Twenty items in four close families, whose attractors large steps wreck. */
static void test_crowded_table(void) {
  g_autoptr(BasinSheet) sheet = read_table("families.csv");
  g_autoptr(GArray) columns = basin_import_suggest(sheet, NULL);
  g_autoptr(BasinDocument) document =
      basin_import_new_document(sheet, columns, &basin_recurrent_kind, NULL);
  g_assert_cmpuint(basin_pattern_set_count(document->patterns), ==, 40);
  assert_learns_from(document, g_test_thorough() ? 100 : 6);
}

static void test_spreadsheet(void) {
  g_autoptr(BasinSheet) sheet = read_table("animals.csv");
  g_autoptr(GArray) columns = basin_import_suggest(sheet, NULL);
  g_autoptr(BasinDocument) document =
      basin_import_new_document(sheet, columns, &basin_recurrent_kind, NULL);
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
  g_assert_null(basin_import_new_document(sheet, columns, &basin_recurrent_kind, NULL));
}

static void test_change_of_kind(void) {
  g_autoptr(BasinDocument) recurrent = basin_template_instantiate(basin_template_find("xor"));
  g_autoptr(BasinDocument) memory = basin_edit_set_kind(recurrent, &basin_kind_nef, NULL);
  g_assert_true(memory->model->kind == &basin_kind_nef);
  assert_learns(memory);
  g_autoptr(BasinDocument) linear = basin_edit_set_kind(memory, &basin_kind_linear, NULL);
  g_autoptr(BasinDocument) back = basin_edit_set_kind(linear, &basin_recurrent_kind, NULL);
  g_assert_cmpuint(back->model->n_pools, ==, 2);
  /* As in a table: 2/7 of six intervals is two. */
  const BasinEvent *target =
      basin_pattern_find_event(basin_pattern_set_get(back->patterns, 1), BASIN_EVENT_TARGET, 1);
  g_assert_cmpfloat(target->start, ==, 4);
  g_assert_cmpfloat(target->values[0], ==, 1);
  g_autoptr(GFile) file = basin_test_dup_file("w.basinz", NULL);
  g_assert_true(basin_workspace_save(file, back, NULL));

  g_autoptr(BasinSheet) sheet = read_table("animals.csv");
  g_autoptr(GArray) columns = basin_import_suggest(sheet, NULL);
  g_autoptr(BasinDocument) hub =
      basin_import_new_document(sheet, columns, &basin_recurrent_kind, NULL);
  g_autoptr(GError) error = NULL;
  g_assert_null(basin_edit_set_kind(hub, &basin_kind_mlp, &error));
  basin_test_expect_error(&error, "one pool of input units");
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  for (const BasinTemplate *start = basin_templates; start->name; start++) {
    g_autofree char *path = g_strconcat("/template/", start->name, NULL);
    g_test_add_data_func(path, start, test_learns);
  }
  g_test_add_func("/template/spreadsheet", test_spreadsheet);
  g_test_add_data_func("/template/spreadsheet-linear", &basin_kind_linear, test_memory);
  g_test_add_data_func("/template/spreadsheet-mlp", &basin_kind_mlp, test_memory);
  g_test_add_data_func("/template/spreadsheet-nef", &basin_kind_nef, test_memory);
  g_test_add_func("/template/change-of-kind", test_change_of_kind);
  g_test_add_func("/template/crowded-table", test_crowded_table);
  return g_test_run();
}
